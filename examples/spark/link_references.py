"""Parses and links a folder of documents or lists of references with Spark. Writes a folder of JSON lines.

    spark-submit link_references.py --model default.model --index works.index REFERENCES OUTPUT

Spark copies the model and the index to each executor once. Its Python workers all map those copies, so they share one
model and one index in memory. The `shoshi` wheel must be installed on every node.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import SparkSession

import shoshi


def link(model_name: str, index_name: str, files: Iterable[tuple[str, bytes]]) -> Iterator[str]:
    with (
        shoshi.Model(SparkFiles.get(model_name)) as model,
        shoshi.Index(SparkFiles.get(index_name)) as index,
        shoshi.Bibliography(model=model) as references,
    ):
        # A file is one list, and is never parted: "ibid." needs the lines before it.
        for name, content in files:
            try:
                references.read(content, lines=True)
            except shoshi.Error as error:
                print(f"{name}: {error}", file=sys.stderr)
            references.link(index)
            yield from references.export("jsonl").split("\n")[:-1]
            references.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", type=Path, required=True, help="a model file, such as share/shoshi/default.model")
    parser.add_argument("--index", type=Path, required=True, help="a file that `shoshi index` wrote")
    parser.add_argument("references", help="a folder of PDFs, exports, or text files with a reference a line")
    parser.add_argument("output", help="a folder to create")
    arguments = parser.parse_args()

    with SparkSession.builder.appName("shoshi").getOrCreate() as spark:
        for file in (arguments.model, arguments.index):
            spark.sparkContext.addFile(str(file))
        files = spark.sparkContext.binaryFiles(arguments.references)
        files.mapPartitions(partial(link, arguments.model.name, arguments.index.name)).saveAsTextFile(arguments.output)


if __name__ == "__main__":
    main()
