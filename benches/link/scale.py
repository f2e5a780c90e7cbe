#!/usr/bin/env python3
"""Generate a large catalogue and queries for it, in the layout of the public sets.

Titles are strung from three-word runs of real titles, so words and their neighbours keep their real frequencies, with
an invented word from a Zipf distribution for the long tail. Names and journals are drawn as often as they really occur.
"""

from __future__ import annotations

import argparse
import json
import re
from pathlib import Path
from random import Random

import numpy as np
from styles import UNTITLED, WESTERN, damage, read, render

BATCH, QUERIES = 50_000, 50_000
SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]


def plain(text: str) -> str:
    return re.sub(r'["\\\x00-\x1f]', "", text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("records", type=Path, help="the folder of real records")
    parser.add_argument("count", type=int)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    real = [r for name in ("acl", "glottolog", "jats") for r in read(args.records / f"{name}.jsonl.gz")]
    titles = [plain(r.get("title", "")).split() for r in real]
    runs = [" ".join(title[at : at + 3]) for title in titles for at in range(len(title) - 2)]
    people = [name for r in real for name in r.get("author", []) if "family" in name]
    names = [f'{{"family":"{plain(p["family"])}","given":"{plain(p.get("given", ""))}"}}' for p in people]
    journals = [plain(r.get("container-title", "")) for r in real if r["type"] == "article-journal"]
    rng, numbers = Random(1), np.random.default_rng(1)
    invented = ["".join(rng.choices(SYLLABLES, k=4)) for _ in range(1_000_000)]
    pools = [runs, runs, runs, names, names, names, journals]
    args.output.mkdir(parents=True, exist_ok=True)
    with (args.output / "catalog.jsonl").open("w") as catalogue, (args.output / "queries.jsonl").open("w") as queries:
        for first in range(0, args.count, BATCH):
            columns = [[pool[at] for at in numbers.integers(len(pool), size=BATCH + 99).tolist()] for pool in pools]
            columns.append(
                [invented[at] for at in (len(invented) ** numbers.random(BATCH + 99) - 1).astype(int).tolist()]
            )
            ages, volumes, pages = (
                numbers.exponential(mean, BATCH + 99).astype(int).tolist() for mean in (15, 40, 600)
            )
            lines = [
                f'{{"DOI":"10.5555/{n}","type":"article-journal","title":"{a} {rare} {b} {c}","author":[{x},{y},{z}],'
                f'"container-title":"{journal}","issued":{{"date-parts":[[{2025 - age}]]}},"volume":"{volume + 1}",'
                f'"issue":"{n % 12 + 1}","page":"{page + 1}-{page + 2 + n % 17}"}}\n'
                for n, (a, b, c, x, y, z, journal, rare, age, volume, page) in enumerate(
                    zip(*columns, ages, volumes, pages, strict=True), first
                )
            ]
            catalogue.writelines(lines[:BATCH])
            # The records past the batch are not written, and make a fifth of the queries.
            for _ in range(QUERIES * BATCH // args.count):
                at = rng.randrange(BATCH) if rng.random() < 0.8 else rng.randrange(BATCH, len(lines))
                record = json.loads(lines[at])
                text = damage(render(record, rng.choice(WESTERN + UNTITLED)), rng.choice((0, 0.02)), rng)
                queries.write(json.dumps({"text": text, "matches": [record["DOI"]] * (at < BATCH)}) + "\n")


if __name__ == "__main__":
    main()
