#!/usr/bin/env python3
"""Measures a phrase book by the protocol of Sakai et al. (2010). README.md, beside this file, describes the samples.

shoshi phrases search BOOK | measure.py score SAMPLE [--errors]
shoshi phrases candidates PAPERS | measure.py draw FIRST COUNT
"""

import argparse
import json
import random
import re
import sys
from collections.abc import Iterable
from pathlib import Path

SEED = 2010


def wordings(lines: Iterable[str]) -> set[str]:
    """What a book holds: each phrase as it is, and each variant with and without the slots at its ends."""
    held: set[str] = set()
    for entry in map(json.loads, lines):
        held.add(entry["phrase"])
        for variant in entry["variants"]:
            for text in (variant["text"], variant["text"].removeprefix("<NP> ")):
                held.update((text, re.sub(r" <(NP|CL|VP|V-ing)>$", "", text)))
    return {text.lower() for text in held}


def score(sample: Path, show_errors: bool) -> None:
    held = wordings(sys.stdin)
    rows = [line.split("\t") for line in sample.read_text(encoding="utf-8").splitlines()]
    useful = {text for label, text in rows if label == "1"}
    acquired = {text for _, text in rows if text.lower() in held}
    right = len(useful & acquired)
    print(
        f"{sample.stem}: precision {right / max(len(acquired), 1):.1%} ({right}/{len(acquired)}), "
        f"recall {right / len(useful):.1%} ({right}/{len(useful)}), F {200 * right / (len(acquired) + len(useful)):.1f}"
    )
    if show_errors:
        print("wrongly acquired:", *sorted(acquired - useful), sep="\n  ")
        print("missed:", *sorted(useful - acquired), sep="\n  ")


def draw(first: int, count: int) -> None:
    candidates = sorted(set(sys.stdin.read().splitlines()))
    random.Random(SEED).shuffle(candidates)
    print(*candidates[first : first + count], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    actions = parser.add_subparsers(required=True)
    scoring = actions.add_parser("score")
    scoring.add_argument("sample", type=Path)
    scoring.add_argument("--errors", action="store_true")
    scoring.set_defaults(run=lambda args: score(args.sample, args.errors))
    drawing = actions.add_parser("draw")
    drawing.add_argument("first", type=int)
    drawing.add_argument("count", type=int)
    drawing.set_defaults(run=lambda args: draw(args.first, args.count))
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
