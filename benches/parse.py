"""Prints references per CPU second through the Python binding, for a file of one a line."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import shoshi

texts = Path(sys.argv[1]).read_text("utf-8").split("\n")[:-1]
parser = shoshi.Parser()


def report(name: str, work: Callable[[], object]) -> None:
    def seconds() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    print(name, round(len(texts) / min(seconds() for _ in range(10))))


report("Python", lambda: parser.parse_batch(texts))
report("Python,every-span-read", lambda: sum(len(parse.spans) for parse in parser.parse_batch(texts)))
report("Python,one-by-one", lambda: [parser.parse(text) for text in texts])
