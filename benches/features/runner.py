"""The Python binding's runner. driver.py states the protocol."""

import sys
from pathlib import Path
from typing import cast

import shoshi

job, source, size, file = sys.argv[1:]
lines = Path(source).read_bytes().decode().split("\n")[:-1]
batches = [lines[at : at + int(size)] for at in range(0, len(lines), int(size))]
model = shoshi.Model(file if file and job == "parse" else None)
parser, extractor, references = shoshi.Parser(model), shoshi.Extractor(model), shoshi.Bibliography(model=model)
index = shoshi.Index(file) if job == "link" else None


def do(batch: list[str]) -> int:
    if job == "open":
        return len(shoshi.Parser(shoshi.Model()).parse(batch[0]).spans)
    if job in ("parse", "confidence"):
        if len(batch) == 1:
            return len(parser.parse(batch[0], confidence=job == "confidence").spans)
        return sum(len(parse.spans) for parse in parser.parse_batch(batch, confidence=job == "confidence"))
    if job == "extract":
        return sum(reference.record is not None for reference in extractor.read("\n".join(batch)))
    references.clear()
    for line in batch:
        if job.startswith("read"):
            references.read_file(line)
        else:
            references.add(line)
    if job.endswith("dedupe"):
        references.dedupe()
    if job in ("records", "read", "read-dedupe", "dedupe"):
        return sum(reference.record is not None for reference in references)
    if index is not None:
        references.link(index)
        return sum(reference.match is not None for reference in references)
    return int(bool(references.export(cast(shoshi.Format, job))))


for _ in sys.stdin:
    print(sum(map(do, batches)), flush=True)
