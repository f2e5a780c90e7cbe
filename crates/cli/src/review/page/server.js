// Requests, and the shapes of their answers.

/** @typedef {"open" | "skipped" | "struck" | "done"} Status */
/** @typedef {{document: number, index: number}} Spot */
/** @typedef {import("./fields.js").Segment} Segment */
/** @typedef {{text: string, segments: Segment[], status: Status, edited: boolean, kind: string | null, revision: number, spot: Spot | null}} Change */
/** @typedef {Change & {confidence: number, confidences: number[], copies: number, before: {segments: Segment[]} | null}} Item */
/** @typedef {{row: number, start: number, end: number}} Printed Some bytes of a printed line. */
/** @typedef {{file: string, digest: number, at: number, from: string[], to: string[], lines: Printed[]}} Mend */
/** @typedef {{labels: string[], kinds: string[], formats: string[], upload_limit: number | null}} Setup */

export class Unreachable extends Error {}

/**
 * @param {string} path
 * @param {unknown} [body] a file, or a value to send as JSON
 */
export async function send(path, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const options = body === undefined ? {} : { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Unreachable("shoshi review does not answer. Start it again with the same --port, or open its new address");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {string} path
 * @param {unknown} [body]
 */
export async function ask(path, body) {
  return (await send(path, body)).json();
}

/**
 * A path with those parameters that have a value.
 * @param {string} path
 * @param {Record<string, string | number | undefined>} parameters
 */
export function address(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
