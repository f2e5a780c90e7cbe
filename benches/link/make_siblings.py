#!/usr/bin/env python3
"""Make a linking set of close siblings, in the layout of the public ones.

Half of the cited works have a sibling in the catalogue, by the same authors in the same venue: its title has one other
word, year or number. The cited work itself is there half of the time.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from random import Random

from make_sets import as_cited, as_listed, dated, distinct, moved, write
from styles import WESTERN, Record, damage, read, render, year

QUERIES = 3000


def with_sibling(record: Record, pool: list[Record], rng: Random) -> tuple[Record, Record]:
    title, kind = record["title"], rng.random()
    words = re.findall(r"[^\W\d]{4,}", title)
    others = [word for other in rng.sample(pool, 9) for word in re.findall(r"[a-z]{4,}", other["title"])]
    others = [word for word in others if word[:4] not in title.lower()]
    if kind < 0.75 and words and others:
        return record, moved(record, rng) | {"title": title.replace(rng.choice(words), rng.choice(others), 1)}
    if kind < 0.9:
        volume = {"volume": str(int(record["volume"]) + 1)} if str(record.get("volume")).isdigit() else {}
        following = dated(record, 1) | volume | {"title": f"{title}, {year(record) + 1}"}
        return record | {"title": f"{title}, {year(record)}"}, following
    number = rng.randrange(1, 90)
    return record | {"title": f"{title}, no. {number}"}, record | {"title": f"{title}, no. {number + 1}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds records/")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    rng = Random(5)
    pool = distinct([r for name in ("beebe", "glottolog", "jats") for r in read(args.data / f"records/{name}.jsonl.gz")])
    rng.shuffle(pool)
    catalogue, queries = pool[QUERIES : 3 * QUERIES], []
    for record in pool[:QUERIES]:
        has_sibling = rng.random() < 0.5
        cited, sibling = rng.sample(with_sibling(record, pool, rng), 2) if has_sibling else (record, record)
        is_present = rng.random() < (0.5 if has_sibling else 0.9)
        catalogue += [cited] * is_present + [sibling | {"id": record["id"] + "-sibling"}] * has_sibling
        text = damage(render(as_cited(cited, rng), rng.choice(WESTERN)), rng.choice((0, 0, 0, 0.02)), rng)
        queries.append({"text": text, "matches": [record["id"]] * is_present})
    write(args.output, [as_listed(record, rng) for record in catalogue], queries)


if __name__ == "__main__":
    main()
