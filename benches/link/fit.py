#!/usr/bin/env python3
"""Fit the linker's weights, and check them by leaving out one set at a time.

The model is the linker's own: a candidate's log-odds are a weighted sum of its signals, and the candidates share the
probability with "absent", whose log-odds are 0.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from styles import read

Array = NDArray[np.float64]
WEIGHTS = Path(__file__).parents[2] / "src/link/weights.rs"
CANDIDATES = 8
# A query whose given answer is far less likely than this is taken for a slip in the set, and hardly counts.
MISLABELLED = 0.003
# The pull of each weight towards 0.
RIDGE = 1.0
# These outweigh all that agrees. Their candidates are left out, or the other weights would grow to undo them: the public
# sets count many siblings as one work.
RULES = {"OtherWork": -10.0, "OtherWordUnplaced": -10.0, "OtherLength": -10.0, "OtherPart": -7.0, "OtherDate": -8.0}
RULES |= {"OtherRangeAndTitle": -6.0}
# Signals that the sets seldom show keep these weights too.
FIXED = RULES | {"Notice": -14.0, "OtherEdition": -14.0, "OtherRange": -5.0, "Identifier": 8.0, "Doi": 10.0}
# The public sets misprint pages so often that a fitted weight would join a law report's cases.
FIXED |= {"OtherPages": -3.2}


class Set(NamedTuple):
    name: str
    signals: Array  # query, candidate, signal
    exists: Array  # query, candidate
    is_right: Array  # query, candidate
    wanted: Array  # query: whether the catalogue has the work


def load(shoshi: str, folder: Path, names: list[str]) -> Set:
    queries = read(folder / "queries.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        index = f"{scratch}/index"
        subprocess.run([shoshi, "index", folder / "catalog.jsonl.gz", "-o", index], check=True, capture_output=True)
        command = [shoshi, "link", "--index", index, "--explain", "--input", "jsonl", str(folder / "queries.jsonl")]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    signals = np.zeros((len(queries), CANDIDATES, len(names)))
    is_right = np.zeros(signals.shape[:2])
    for row, (query, line) in enumerate(zip(queries, lines, strict=True)):
        for column, candidate in enumerate(json.loads(line)["candidates"]):
            if RULES.keys() & candidate["signals"].keys():
                continue
            signals[row, column] = [candidate["signals"].get(name, 0) for name in names]
            is_right[row, column] = candidate["id"] in query["matches"]
    return Set(folder.name, signals, signals[:, :, 0], is_right, np.array([float(bool(q["matches"])) for q in queries]))


def probabilities(data: Set, weights: Array) -> Array:
    odds = np.exp(data.signals @ weights) * data.exists
    shares: Array = odds / (1 + odds.sum(1, keepdims=True))
    return shares


def fit(sets: list[Set], names: list[str]) -> Array:
    """Newton's method on the log-likelihood. A signal whose name says that it speaks against cannot speak for."""
    data = Set("", *(np.concatenate(parts) for parts in list(zip(*sets, strict=True))[1:]))
    weights = np.array([FIXED.get(name, 0.0) for name in names])
    is_free = np.array([name not in FIXED for name in names])
    signs = np.array(
        [
            -1 if re.match("Prior|Other|Next|Notice|Republished|Late|Un|YearAg|Title(?!$|InOrder)", name) else 1
            for name in names
        ]
    )
    for _ in range(30):
        shares = probabilities(data, weights)
        right = shares * data.is_right
        likelihood = np.where(data.is_right.any(1), right.sum(1), 1 - shares.sum(1))[:, None]
        right /= np.maximum(likelihood, 1e-300)
        trust = likelihood / (likelihood + MISLABELLED)
        gradient = np.einsum("qc,qcs->s", trust * (right - shares), data.signals) - RIDGE * weights
        flat, mean = data.signals.reshape(-1, len(names)), np.einsum("qc,qcs->qs", shares, data.signals)
        hessian = (
            (flat * (trust * shares).reshape(-1, 1)).T @ flat - (trust * mean).T @ mean + RIDGE * np.eye(len(names))
        )
        moves = is_free & ((weights != 0) | (gradient * signs > 0))
        step = np.linalg.solve(hessian[np.ix_(moves, moves)], gradient[moves])
        weights[moves] += step / max(1, np.abs(step).max() / 2)
        weights[weights * signs < 0] = 0
        if np.abs(step).max() < 0.01:
            break
    return weights


def score(data: Set, weights: Array) -> float:
    """F1, where a catalogue's entries for one work count together."""
    shares = probabilities(data, weights)
    rows, best = np.arange(len(shares)), shares.argmax(1)
    is_right = data.is_right[rows, best]
    linked = np.where(is_right, (shares * data.is_right).sum(1), shares[rows, best]) >= 0.5
    return float(2 * (linked * is_right).sum() / (linked.sum() + data.wanted.sum()))


def calibration_error(data: Set, weights: Array) -> float:
    """The mean gap between the best candidate's probability and its accuracy, in ten bins."""
    shares = probabilities(data, weights)
    is_right = data.is_right[np.arange(len(shares)), shares.argmax(1)]
    claimed = np.where(is_right, (shares * data.is_right).sum(1), shares.max(1))
    return float(np.abs(np.bincount((claimed * 9.999).astype(int), claimed - is_right)).sum() / len(shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shoshi", help="the command")
    parser.add_argument("sets", type=Path, nargs="+", help="folders with catalog.jsonl.gz and queries.jsonl")
    parser.add_argument("--check", action="store_true", help="also score each set with weights fitted to the others")
    args = parser.parse_args()
    source = WEIGHTS.read_text()
    names = re.findall(r"Signal::(\w+)", source)
    sets = [load(args.shoshi, folder, names) for folder in args.sets]
    weights = fit(sets, names)
    for data in sets:
        found = data.is_right.any(1).sum() / data.wanted.sum()
        print(f"{data.name:16} among the candidates {found:.3f}  F1 {score(data, weights):.3f}", end="")
        if args.check:
            unseen = fit([other for other in sets if other is not data], names)
            print(f"  left out: F1 {score(data, unseen):.3f}, ECE {calibration_error(data, unseen):.3f}", end="")
        print()
    WEIGHTS.write_text(re.sub(r"(Signal::(\w+), )[-.\d]+", lambda m: f"{m[1]}{weights[names.index(m[2])]:.1f}", source))


if __name__ == "__main__":
    main()
