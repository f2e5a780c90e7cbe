#!/usr/bin/env python3
"""Make linking sets from records, in the layout of the public ones.

twins     Western works, beside or in place of which the catalogue has a twin: an erratum, another edition,
          another part, the same paper in another venue, its title by others, or another paper by its authors.
ja-noise  The same for Japanese works, with simulated misreadings.
ja-ocr    Other Japanese works, a fifth of them absent, still to be printed and read by OCR.
"""

from __future__ import annotations

import argparse
import gzip
import json
import re
from collections import defaultdict
from pathlib import Path
from random import Random

from styles import JAPANESE, UNTITLED, WESTERN, Record, damage, read, render, year

PAPERS = {"article-journal", "paper-conference"}


def dated(record: Record, later: int) -> Record:
    return record | {"issued": {"date-parts": [[year(record) + later]]}}


def moved(record: Record, rng: Random) -> Record:
    """The record at other pages, of the same volume or the next."""
    later, first = rng.randrange(2), rng.randrange(1, 900)
    twin = dated(record, later) | ({"page": f"{first}-{first + rng.randrange(12)}"} if "page" in record else {})
    if str(record.get("volume", "")).isdigit():
        twin["volume"] = str(int(record["volume"]) + later)
    return twin | ({"issue": str(rng.randrange(1, 13))} if "issue" in record else {})


def with_twin(record: Record, pool: list[Record], japanese: bool, rng: Random) -> tuple[Record, Record]:
    """Two different works that look alike."""
    title, kind, other = record["title"], rng.random(), rng.choice(pool)
    if record["type"] == "book" and kind < 0.7:
        edition = rng.randrange(1, 5)
        first = {name: value for name, value in record.items() if name != "edition"}
        return first | ({"edition": edition} if edition > 1 else {}), dated(first, rng.randrange(1, 9)) | {
            "edition": edition + 1
        }
    if kind < 0.15 and record["type"] == "article-journal":
        forms = (
            ("正誤表：{}", "「{}」の訂正")
            if japanese
            else ("Erratum: {}", "Corrigendum to “{}”", "Correction to: {}", "Comment on “{}”", "{} (Erratum)")
        )
        return record, moved(record, rng) | {"title": rng.choice(forms).format(title)}
    if kind < 0.3:
        parts = rng.choice(
            (("（第1報）", "（第2報）"), (" その2", " その3"))
            if japanese
            else ((". Part I", ". Part II"), (" 2", " 3"))
        )
        return record | {"title": title + parts[0]}, moved(record, rng) | {"title": title + parts[1]}
    if kind < 0.4:
        return record, dated(other | {name: record[name] for name in ("title", "issued")}, rng.randrange(4))
    if kind < 0.8 and record["type"] in PAPERS:
        kinds = PAPERS - {record["type"]} if rng.random() < 0.7 else PAPERS
        while other["type"] not in kinds or other.get("container-title", "")[:4] in record.get("container-title", ""):
            other = rng.choice(pool)
        return record, dated(
            other | {name: record[name] for name in ("title", "author", "issued")}, rng.choice((0, 1, 1, 2, -1))
        )
    shared = len(title) * rng.randrange(6) // 10
    return record, moved(record, rng) | {
        "title": title[:shared] + other["title"][len(other["title"]) * shared // len(title) :]
    }


def as_cited(record: Record, rng: Random) -> Record:
    """The record with the slips of a citing author."""
    if rng.random() < 0.05 and record["type"] != "book":
        record = dated(record, rng.choice((-1, 1)))
    for name in ("volume", "issue", "page"):
        if rng.random() < 0.03 and name in record:
            record = record | {name: re.sub(r"\d(?!\d)", str(rng.randrange(10)), str(record[name]), count=1)}
    if rng.random() < 0.2 and not re.search(r"\d|Part I|Errat|Corr", record["title"]):
        record = record | {"title": re.split(r"(?<=.{12})[:：]", record["title"])[0]}
    return {name: value for name, value in record.items() if name not in ("issue", "page") or rng.random() > 0.1}


def as_listed(record: Record, rng: Random) -> Record:
    """The record with the gaps of a catalogue."""
    return {
        name: value for name, value in record.items() if name not in ("type", "issue", "page") or rng.random() > 0.1
    }


def distinct(records: list[Record]) -> list[Record]:
    """The records that can be cited, less those whose title and authors recur: their right answer is unknown."""
    by_work = defaultdict(list)
    for number, record in enumerate(records):
        if record.get("title") and record.get("author") and year(record):
            by_work[re.sub(r"\W", "", record["title"].lower())[:40]].append(record | {"id": f"r{number}"})
    return [same[0] for same in by_work.values() if len(same) == 1]


def write(folder: Path, catalogue: list[Record], queries: list[Record], name: str = "queries.jsonl") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "catalog.jsonl.gz").write_bytes(
        gzip.compress("".join(json.dumps(r) + "\n" for r in catalogue).encode(), 1)
    )
    (folder / name).write_text("".join(json.dumps(q, ensure_ascii=False) + "\n" for q in queries), "utf-8")


def make_twins(folder: Path, records: list[Record], count: int, japanese: bool, rng: Random) -> None:
    pool = rng.sample(records, len(records))
    catalogue, queries = pool[count:], []
    for record in pool[:count]:
        has_twin = rng.random() < 0.5
        cited, twin = rng.sample(with_twin(record, pool, japanese, rng), 2) if has_twin else (record, record)
        is_present = rng.random() < (0.5 if has_twin else 0.9)
        catalogue += [cited | {"id": record["id"]}] * is_present + [twin | {"id": record["id"] + "-twin"}] * has_twin
        cited = as_cited(cited, rng)
        can_lack_title = cited["type"] == "article-journal" and all(name in cited for name in ("volume", "page"))
        style = rng.choice(JAPANESE if japanese else WESTERN + UNTITLED * can_lack_title)
        text = damage(render(cited, style), rng.choice((0, 0.03, 0.08, 0.15) if japanese else (0, 0, 0.02, 0.06)), rng)
        queries.append({"text": text, "matches": [record["id"]] * is_present})
    write(folder, [as_listed(record, rng) for record in catalogue], queries)


def make_ocr(folder: Path, records: list[Record], cited: list[Record], rng: Random) -> None:
    def work(record: Record) -> tuple[str, int, str]:
        return re.sub(r"\W", "", record.get("title", "")), year(record), str(record.get("page", "")).split("-")[0]

    absent = {work(record) for record in cited[::5]}
    catalogue = [record for record in records if work(record) not in absent]
    ids = defaultdict(list)
    for record in catalogue:
        ids[work(record)].append(record["id"])
    texts = [render(record, rng.choice(JAPANESE)) for record in cited]
    queries = [{"text": t, "segments": [[None, t]], "matches": ids[work(r)]} for t, r in zip(texts, cited, strict=True)]
    write(folder, catalogue, queries, "printed.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds records/ and records-ja/")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    japanese = read(args.data / "records-ja/records.jsonl.gz")
    scanned = Random(1).sample(japanese, 400)
    make_ocr(args.output / "ja-ocr", japanese, scanned, Random(2))
    ids = {record["id"] for record in scanned}
    make_twins(args.output / "ja-noise", distinct([r for r in japanese if r["id"] not in ids]), 2500, True, Random(3))
    western = [
        r for name in ("acl", "beebe", "glottolog", "jats") for r in read(args.data / f"records/{name}.jsonl.gz")
    ]
    make_twins(args.output / "twins", distinct(western), 5000, False, Random(4))


if __name__ == "__main__":
    main()
