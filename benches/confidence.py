#!/usr/bin/env python3
"""Measure how near `confidence` comes to the share of records that are right, and how junk scores.

    confidence.py SHARED 'shoshi parse --input jsonl --format jsonl'

ECE is the mean distance between the two in ten bins of confidence. Chance alone gives about 0.03 on a set of 150.
"""

import gzip
import importlib
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

BINS = 10
LIKELY = 0.5


def parse(command: str, texts: list[str]) -> list[dict[str, Any]]:
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    output = subprocess.run(command, shell=True, input=lines.encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def report(name: str, outcomes: list[tuple[float, bool]]) -> None:
    excess = [0.0] * BINS
    for confidence, is_right in outcomes:
        excess[min(int(confidence * BINS), BINS - 1)] += confidence - is_right
    count = len(outcomes)
    sure = [is_right for confidence, is_right in outcomes if confidence >= 0.9]
    print(
        f"{name:9} n={count:<5} right={sum(is_right for _, is_right in outcomes) / count:.3f}",
        f"confidence={sum(confidence for confidence, _ in outcomes) / count:.3f}",
        f"ECE={sum(map(abs, excess)) / count:.3f}",
        f"over 0.9: {sum(sure)} right of {len(sure)}",
    )


def report_junk(name: str, rows: list[dict[str, Any]]) -> None:
    records = sum(bool(row.get("csl")) for row in rows)
    likely = sum(row["confidence"] >= LIKELY for row in rows)
    print(f"{name:9} n={len(rows):<5} with a record={records / len(rows):.3f} over {LIKELY}={likely / len(rows):.3f}")


def main() -> None:
    shared, command = Path(sys.argv[1]), sys.argv[2]
    sys.path.append(str(shared / "tools"))
    scorer = importlib.import_module("score_records")
    pooled: list[tuple[float, bool]] = []
    references: list[str] = []
    for path in sorted((shared / "data/records-dev").glob("*.jsonl")):
        truths = [json.loads(line) for line in path.read_bytes().splitlines()]
        texts = [truth["text"] for truth in truths]
        outcomes = [
            (row["confidence"], not scorer.wrong_fields(truth["expect"], scorer.of_row(row) or {}, Counter()))
            for truth, row in zip(truths, parse(command, texts), strict=True)
        ]
        report(path.stem, outcomes)
        pooled += outcomes
        references += texts
    report("all", pooled)

    thesis = json.loads(gzip.decompress((shared / "data/lists/anystyle.jsonl.gz").read_bytes()))
    report_junk("prose", parse(command, [text for tag, text in thesis["lines"] if tag == "body"]))
    draw = random.Random(0)
    words = [words for words in map(str.split, references) if len(words) >= 10]
    report_junk("shuffled", parse(command, [" ".join(draw.sample(some, len(some))) for some in words]))


if __name__ == "__main__":
    main()
