"""Parses and links a folder of references, one a line, with Spark. Writes a folder of JSON lines.

    spark-submit link_references.py --model default.model --index works.index REFERENCES OUTPUT

Spark copies the model and the index to each executor once. Its Python workers all map those copies, so they share one
model and one index in memory. The `shoshi` wheel must be installed on every node.
"""

import argparse
import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import SparkSession

import shoshi

# A partition may be any size, so only this many references are held at once.
CHUNK = 1000


def link(model_name: str, index_name: str, lines: Iterable[str]) -> Iterator[str]:
    with (
        shoshi.Model(SparkFiles.get(model_name)) as model,
        shoshi.Index(SparkFiles.get(index_name)) as index,
        shoshi.Bibliography(model=model) as references,
    ):
        remaining = iter(lines)
        while chunk := list(itertools.islice(remaining, CHUNK)):
            for line in chunk:
                references.add(line)
            references.link(index)
            yield from references.export("jsonl").split("\n")[:-1]
            references.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", type=Path, required=True, help="a model file, such as share/shoshi/default.model")
    parser.add_argument("--index", type=Path, required=True, help="a file that `shoshi index` wrote")
    parser.add_argument("references", help="a folder of text files")
    parser.add_argument("output", help="a folder to create")
    arguments = parser.parse_args()

    with SparkSession.builder.appName("shoshi").getOrCreate() as spark:
        for file in (arguments.model, arguments.index):
            spark.sparkContext.addFile(str(file))
        lines = spark.sparkContext.textFile(arguments.references)
        lines.mapPartitions(partial(link, arguments.model.name, arguments.index.name)).saveAsTextFile(arguments.output)


if __name__ == "__main__":
    main()
