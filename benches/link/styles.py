"""Print CSL-JSON records as references in a few Western and Japanese styles, and damage them as a scan would."""

from __future__ import annotations

import gzip
import json
import re
from pathlib import Path
from random import Random
from typing import Any

Record = dict[str, Any]

# A group in angle brackets is left out unless the record has each field in it.
WESTERN = (
    "<{apa} ><({year}). ><{title} ><({edition} ed.)>. <In {book}><{journal}><, {volume}><({issue})><, {pages}>. <{publisher}.>",
    "<{vancouver}. ><{title}. ><{edition} ed. ><In: {book}. ><{short}. ><{publisher}; ><{year}><;{volume}><({issue})><:{pages}>.",
    "<{initials}, ><“{title},” ><{edition} ed., ><in {book}, ><{short}, ><vol. {volume}, ><no. {issue}, ><pp. {pages}, ><{publisher}, ><{year}>.",
    "<{full}. ><{year}. ><{title}. ><{edition} edition. ><In {book}, ><{journal}, ><{volume}><({issue})><:{pages}>. <{publisher}.>",
    "<{first} ><({year}) ><{title}. ><{edition} edn. ><In {book}. ><{short} ><{volume}><:{pages}>. <{publisher}>",
    "<{full}. ><{title}. ><{edition} edition. ><In {book}, ><{journal}, ><{publisher}, ><{year}>.",
)
UNTITLED = (
    "<{initials}, ><{short} ><{volume}, ><{page} ><({year})>.",
    "<{first}, ><{short} ><{year}, ><{volume}, ><{pages}>.",
)
JAPANESE = (
    "<{comma}：><{title}，><第{edition}版，><{container}，><Vol.{volume}, ><No.{issue}, ><pp.{pages}, ><{publisher}><（{year}）>．",
    "<{dots}><（{year}）><「{part}」><『{whole}』><第{edition}版，><{volume}><({issue})><: {pages}><{publisher}>．",
    "<{comma}. ><{title}. ><第{edition}版. ><{container}. ><{publisher}, ><{year}><, {volume}><({issue})><, p. {pages}>.",
    "<{dots}><「{part}」><『{whole}』><（第{edition}版）><第{volume}巻><第{issue}号><、{publisher}><、{year}年><、{pages}頁>。",
    "<{comma}, ><“{title},” ><第{edition}版, ><{container}, ><vol.{volume}, ><no.{issue}, ><pp.{pages}, ><{publisher}, ><{year}>.",
    "<{hoka}：><{title}．><第{edition}版．><{container} ><{volume}><：{pages}><{publisher}><，{year}>",
)
MISREADINGS = dict(
    zip(
        "mrlIceouhn158S3tf",
        ("rn", "t", "1", "l", "e", "c", "0", "n", "b", "ri", "l", "S", "3", "5", "8", "f", "t"),
        strict=True,
    )
)


def read(path: Path) -> list[Record]:
    data = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()]


def year(record: Record) -> int:
    return int(record.get("issued", {}).get("date-parts", [[0]])[0][0] or 0)


def fields(record: Record, japanese: bool) -> dict[str, str]:
    people = (record.get("author") or record.get("editor") or [])[:6]
    names = [(name.get("family", name.get("literal", "")), name.get("given", "")) for name in people]
    joined = [family + given for family, given in names]
    container, title = record.get("container-title", ""), record.get("title", "")
    is_article, pages = record["type"] == "article-journal", str(record.get("page", ""))
    edition = "".join(re.findall(r"\d+", str(record.get("edition", "")))[:1])
    words = [word for word in container.split() if word.lower() not in ("of", "the", "and", "for", "in", "on")]
    short = " ".join(word[:4] + "." if len(word) > 6 and len(words) > 1 else word for word in words)
    return {
        "apa": ", ".join(f"{family}, {given[:1]}." if given else family for family, given in names),
        "vancouver": ", ".join(f"{family} {given[:1]}".strip() for family, given in names),
        "initials": ", ".join(f"{given[:1]}. {family}" if given else family for family, given in names),
        "full": " and ".join(f"{given} {family}".strip() for family, given in names),
        "first": "".join(f"{family} {given[:1]}".strip() for family, given in names[:1]) + " et al." * (len(names) > 1),
        "comma": "，".join(joined),
        "dots": "・".join(joined),
        "hoka": "".join(joined[:1]) + "ほか" * (len(names) > 1),
        "year": str(year(record) or ""),
        "title": title,
        "part": title if container else "",
        "whole": container or title,
        "container": container,
        "journal": container if is_article else "",
        "short": short if is_article else "",
        "book": "" if is_article else container,
        "volume": str(record.get("volume", "")),
        "issue": str(record.get("issue", "")),
        "pages": pages,
        "page": pages.split("-")[0],
        "publisher": "" if container else record.get("publisher", ""),
        "edition": edition and edition + ("" if japanese else {"1": "st", "2": "nd", "3": "rd"}.get(edition, "th")),
    }


def render(record: Record, style: str) -> str:
    values = fields(record, style in JAPANESE)

    def group(match: re.Match[str]) -> str:
        return match[1].format(**values) if all(values[name] for name in re.findall(r"{(\w+)}", match[1])) else ""

    return re.sub(r" ?\.( ?\.)*", ".", " ".join(re.sub(r"<(.*?)>", group, style).split()))


def damage(text: str, rate: float, rng: Random) -> str:
    """Drops, splits or misreads this share of the characters."""

    def misread(character: str) -> str:
        other = chr(rng.randrange(0x4E00, 0x9000)) if ord(character) > 0x3000 else MISREADINGS.get(character, character)
        return rng.choice(("", character + " ", other, other, other))

    return "".join(misread(character) if rng.random() < rate else character for character in text)
