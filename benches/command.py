#!/usr/bin/env python3
"""Time `shoshi parse` on a stream: beside its peer, then on two threads, then its memory over a long input."""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TIMED_LINES = 100_000


class Usage(NamedTuple):
    wall: float
    cpu: float
    peak_megabytes: float


def measure(command: list[str], copies: int, file: Path) -> Usage:
    """Runs the command on the file named many times over. The kernel's figure for memory includes this script's."""
    start = time.perf_counter()
    child = subprocess.Popen([*command, *[str(file)] * copies], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shoshi", help="the command")
    parser.add_argument("references", type=Path, help="one reference a line")
    parser.add_argument("peer", type=float, help="the peer's references a second")
    parser.add_argument("--long", type=int, default=10_000_000, metavar="LINES", help="the length of the long input")
    args = parser.parse_args()
    references = args.references.read_bytes().splitlines()
    with tempfile.NamedTemporaryFile() as file:
        file.writelines(references[number % len(references)] + b"\n" for number in range(TIMED_LINES))
        file.flush()

        def parse(threads: int, copies: int = 1) -> Usage:
            return measure([args.shoshi, "parse", "--threads", str(threads)], copies, Path(file.name))

        one, two = (min(parse(threads) for _ in range(3)) for threads in (1, 2))
        speed = TIMED_LINES / one.cpu
        print(f"CRFsuite, tagging alone  {args.peer:8.0f} references/s")
        print(f"shoshi parse             {speed:8.0f} references/s of CPU time  {speed / args.peer:4.1f}x")
        gain, cost = one.wall / two.wall, two.cpu / one.cpu
        print(f"two threads              {gain:.2f}x one thread, for {cost:.2f}x the CPU time")
        long = parse(2, max(1, args.long // TIMED_LINES))
        print(f"peak memory              {two.peak_megabytes:.0f} MB for {TIMED_LINES} lines, ", end="")
        print(f"{long.peak_megabytes:.0f} MB for {args.long}")


if __name__ == "__main__":
    main()
