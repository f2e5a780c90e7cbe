#!/usr/bin/env python3
"""Run a command, and print its time, its peak memory and how many items it did in a CPU second."""

from __future__ import annotations

import argparse
import os
import subprocess
import time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("items", type=int)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(args.command, stdout=subprocess.DEVNULL).pid, 0)
    if status != 0:
        raise SystemExit(f"{args.command} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(
        f"{args.name:12} {wall:8.3f} s  {cpu:8.3f} CPU s  {usage.ru_maxrss >> 10:5} MB  {args.items / cpu:8.0f} a CPU second"
    )


if __name__ == "__main__":
    main()
