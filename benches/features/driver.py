#!/usr/bin/env python3
"""Time every feature through every interface, on one item, a usual batch and ten times that. Prints Markdown.

Each library has a runner in this folder, started as `RUNNER JOB INPUT SIZE FILE`. It cuts the lines of INPUT into
batches of SIZE. For each line on its standard input, it does JOB to every batch and prints how many things that gave:
spans, records, documents or matches. FILE is the model, index or book that the job needs, or is empty.
The clocks and the memory are read from outside, and the runners' counts must agree.
"""

from __future__ import annotations

import argparse
import ctypes
import gzip
import json
import os
import random
import re
import shlex
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

INTERFACES = ("Rust", "C", "command", "Java", "Go", "Python")
FORMATS = ("jsonl", "csl", "bibtex", "biblatex", "ris", "tei", "jats", "csv")
LINKING_SETS = ("acl", "pmc", "crossref-styles", "dblp-scholar")
REFERENCES = (1, 1_000, 10_000)
# Passes go on for this many CPU seconds, and the best counts.
SECONDS = 0.3
# Java first has to compile itself, which takes longest for the jobs that copy records.
JAVA_SECONDS = defaultdict(lambda: 0.8, records=4.0, extract=4.0, link=4.0)


@dataclass
class Row:
    name: str
    job: str
    # The command's arguments, in which INPUT, FILE and OUT stand for paths.
    command: str
    source: str = "references"
    sizes: tuple[int, ...] = REFERENCES
    # A pass takes at least this many lines, so that small batches are not always the same one.
    least: int = 2_000
    file: str = ""
    interfaces: tuple[str, ...] = INTERFACES


def tool(name: str, job: str, command: str, source: str, sizes: tuple[int, ...], least: int = 1) -> Row:
    """A feature that is timed in Rust and the command alone."""
    return Row(name, job, command, source, sizes, least, interfaces=("Rust", "command"))


PARSE = "parse -j1 INPUT"
METHODS = ("two-stage-crf", "svm-hmm")
# Whole files, by the pattern of their paths in the corpora, and how many of them make a large batch.
FILES = {
    "PDFs": ("documents/*.pdf", 40),
    "PDFs with notes": ("notes/pdf/*.pdf", 10),
    "hOCR files": ("ocr-pages/*.hocr", 4),
    "ALTO files": ("ocr-pages/*.alto.xml", 4),
    "other OCR files": ("native/ocr/*", 5),
    "RIS files": ("linking/exports/*.ris", 2),
    "other exports": ("native/exports/*", 28),
}
ROWS = [
    Row("open", "open", PARSE, sizes=(1,), least=100),
    Row("parse", "parse", PARSE),
    Row("confidence", "confidence", PARSE),
    *(Row(method, "parse", f"{PARSE} --model FILE", file=method) for method in METHODS),
    Row("records", "records", PARSE),
    *(Row(name, name, f"{PARSE} --format {name}") for name in FORMATS),
    Row("extract", "extract", "extract -j1 INPUT", "lines", (50, 4_000, 40_000), least=12_000),
    Row("link", "link", "link -j1 --index FILE INPUT", file="index"),
    tool("index", "index", "index -j1 INPUT -o OUT", "records", (1, 8_000, 80_000), least=100),
    Row("dedupe", "dedupe", "dedupe -j1 INPUT", least=100),
    *(Row(f"read {name}", "read", "extract -j1 INPUT", name, (1, most), least=1) for name, (_, most) in FILES.items()),
    Row("dedupe exports", "read-dedupe", "dedupe -j1 INPUT", "RIS files", (1, 2), least=1),
    tool("adapt", "adapt", "train --from default INPUT -o OUT", "labelled", (1, 100, 1_000)),
    *(
        tool(f"train {method}", method, f"train --method {method} INPUT -o OUT", "labelled", (1, 100, 1_000))
        for method in ("crf", *METHODS)
    ),
    tool("mine", "mine", "phrases mine -j1 INPUT -o OUT", "papers", (20, 60, 600)),
    tool("search", "search", "phrases search FILE results show", "papers", (20, 60, 600)),
]


class Inputs:
    """Makes each input once. The lines are shuffled, so that every size has the same mix."""

    def __init__(self, shoshi: str, data: Path, folder: Path) -> None:
        self.shoshi, self.data, self.folder = shoshi, data, folder
        self.lines = cache(self._lines)
        folder.mkdir(parents=True, exist_ok=True)

    def _lines(self, source: str) -> list[bytes]:
        if source in FILES:
            return [bytes(path) for path in sorted(self.data.glob(FILES[source][0]))]
        if source == "lines":
            papers = sorted(self.data.glob("documents/*.pdf"))
            return b"".join(run("pdftotext", "-layout", paper, "-") for paper in papers).split(b"\n")
        names = {
            "references": [
                *(f"linking/{name}/queries.jsonl" for name in LINKING_SETS),
                "references/unlabelled/ja.jsonl.gz",
            ],
            "records": [f"linking/{name}/catalog.jsonl.gz" for name in LINKING_SETS],
            "labelled": ["references/train/jats-pmc.jsonl.gz"],
            "papers": ["phrases/papers/elife.jsonl.gz"],
        }
        lines = [line for name in names[source] for line in unpacked(self.data / name).splitlines()]
        random.Random(1).shuffle(lines)
        if source == "references":
            return [" ".join(json.loads(line)["text"].split()).encode() for line in lines]
        return lines

    def first(self, count: int | None, source: str) -> Path:
        """A file of the source's first lines, or of all. Where it is whole files, a line is a path."""

        def write(path: Path) -> None:
            lines = self.lines(source)[:count]
            if count is not None and len(lines) < count:
                raise SystemExit(f"there are only {len(lines)} {source}")
            path.write_bytes(b"\n".join(lines) + b"\n")

        return self.made(f"{source}-{count or 'all'}", write)

    def file(self, row: Row, size: int) -> str:
        if row.job == "search":
            return self.built(f"book-{size}", "phrases", "mine", self.first(size, "papers"))
        if row.file == "index":
            return self.built("index", "index", self.first(None, "records"))
        return row.file and self.built(row.file, "train", "--method", row.file, self.first(1_000, "labelled"))

    def built(self, name: str, *arguments: str | Path) -> str:
        return str(self.made(name, lambda path: run(self.shoshi, *arguments, "-o", path)))

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        path = self.folder / name
        if not path.exists():
            make(path)
        return path


def unpacked(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def run(*command: str | Path) -> bytes:
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"{shlex.join(map(str, command))} failed: {done.stderr.decode()}")
    return done.stdout


class Cost(NamedTuple):
    seconds: float
    kilobytes: int

    def __str__(self) -> str:
        scale, unit = (1e6, "µs") if self.seconds < 0.9995e-3 else (1e3, "ms") if self.seconds < 0.9995 else (1, "s")
        value = self.seconds * scale
        return f"{value:.{int(value < 9.95)}f} {unit}, {self.kilobytes / 1024:.0f} MB"


def best(one_pass: Callable[[], float], seconds: float) -> float:
    """The least of at least two passes, unless one is so long that nothing is gained by warming up."""
    times = [one_pass()]
    while sum(times) < seconds or len(times) < 2 and times[0] < 4 * seconds:
        times.append(one_pass())
    return min(times)


def time_runner(command: list[str], batches: int, seconds: float, counts: set[str]) -> Cost:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as runner:
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(runner.pid, ctypes.byref(clock))

        def one_pass() -> float:
            assert runner.stdin and runner.stdout
            start = time.clock_gettime(clock.value)
            print(file=runner.stdin, flush=True)
            if not (count := runner.stdout.readline()):
                raise SystemExit(f"{shlex.join(command)} failed")
            counts.add(count.strip())
            # The kernel brings another process's clock up to date only once that has stopped running.
            time.sleep(0.001)
            return time.clock_gettime(clock.value) - start

        least = best(one_pass, seconds)
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{runner.pid}/status").read_text())
    return Cost(least / batches, int(peak[0]))


def time_command(command: list[str], peak: Path) -> Cost:
    # What `wait4` says of a child's memory includes this script's, so the first pass goes through GNU time.
    prefix = ["time", "--format=%M", f"--output={peak}"]

    def one_pass() -> float:
        child = subprocess.Popen([*prefix, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        prefix.clear()
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{shlex.join(command)} failed")
        return usage.ru_utime + usage.ru_stime

    return Cost(best(one_pass, SECONDS), int(peak.read_text()))


def cells(row: Row, size: int, inputs: Inputs, interfaces: list[str], runners: dict[str, str]) -> Iterator[str]:
    file, batches, out = inputs.file(row, size), max(1, row.least // size), inputs.folder / "out"
    counts: set[str] = set()
    for interface in interfaces:
        if interface not in row.interfaces:
            yield ""
        elif interface == "command":
            out.unlink(missing_ok=True)
            source = inputs.first(size, row.source)
            given = source.read_text().splitlines() if row.source in FILES else [str(source)]
            paths = {"INPUT": given, "FILE": [file], "OUT": [str(out)]}
            arguments = [path for word in row.command.split() for path in paths.get(word, [word])]
            yield str(time_command([inputs.shoshi, *arguments], inputs.folder / "peak"))
        else:
            arguments = [row.job, str(inputs.first(size * batches, row.source)), str(size), file]
            seconds = JAVA_SECONDS[row.job] if interface == "Java" else SECONDS
            yield str(time_runner([*shlex.split(runners[interface]), *arguments], batches, seconds, counts))
    if len(counts) > 1:
        raise SystemExit(f"{row.name}: the runners' counts differ: {counts}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the corpora")
    parser.add_argument("folder", type=Path, help="where the inputs are kept")
    parser.add_argument("--features", default=".*", metavar="REGEX", help="the rows to time")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES, help="the columns to time")
    for interface in INTERFACES:
        parser.add_argument(f"--{interface}", required=True, metavar="COMMAND")
    args = parser.parse_args()
    os.environ["RAYON_NUM_THREADS"] = "1"
    inputs = Inputs(args.command, args.data, args.folder)

    print(f"| feature | batch | {' | '.join(args.interfaces)} |\n|---|{'--:|' * (1 + len(args.interfaces))}")
    for row in (row for row in ROWS if re.fullmatch(args.features, row.name)):
        for size in row.sizes:
            name = row.name if size == row.sizes[0] else ""
            unit = f" {row.source}" if size == row.sizes[-1] > 1 else ""
            costs = " | ".join(cells(row, size, inputs, args.interfaces, vars(args)))
            print(f"| {name} | {size:,}{unit} | {costs} |", flush=True)


if __name__ == "__main__":
    main()
