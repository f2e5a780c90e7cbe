#!/usr/bin/env python3
"""Export references in every format, and check that other people's programs read the same titles and names back."""

from __future__ import annotations

import argparse
import csv
import gzip
import io
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jsonschema  # type: ignore[import-untyped]
import rispy  # type: ignore[import-untyped]

Item = dict[str, Any]
# For each key, the title and the number of authors, or None where a reader does not give it.
Found = dict[str, tuple[str | None, int | None]]
Reader = Callable[[Path], Found]

TEI = "{http://www.tei-c.org/ns/1.0}"
BIBER = "{http://biblatex-biber.sourceforge.net/biblatexml}"


def run(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-2000:]}")
    return done.stdout.decode()


def comparable(title: str) -> str:
    """The title without what TeX and pandoc restyle: quotes, dashes, ellipses, spaces and letter case."""
    title = re.sub(r'<span class="nocase">|</span>|</?su[bp]>', "", unicodedata.normalize("NFKC", title).casefold())
    return re.sub("[\\s'\"`\u2018\u2019\u201c\u201d\u2013\u2014-]", "", title)


def from_csl(items: list[Item]) -> Found:
    def people(item: Item) -> int:
        return sum(name != {"literal": "others"} for name in item.get("author", []))

    return {item["id"]: (item.get("title", ""), people(item)) for item in items}


def pandoc(source: str) -> Reader:
    return lambda path: from_csl(json.loads(run("pandoc", "--from", source, "--to", "csljson", path)))


def schema(file: Path) -> Reader:
    def read(path: Path) -> Found:
        items = json.loads(path.read_bytes())
        jsonschema.validate(items, json.loads(file.read_bytes()))
        return from_csl(items)

    return read


def bibtex(path: Path) -> Found:
    path.with_suffix(".aux").write_text(f"\\citation{{*}}\n\\bibstyle{{plain}}\n\\bibdata{{{path.stem}}}\n")
    run("bibtex", path.stem, folder=path.parent)
    keys = re.findall(r"\\bibitem\{(.*?)\}", path.with_suffix(".bbl").read_text(errors="replace"))
    return dict.fromkeys(keys, (None, None))


def biber(path: Path) -> Found:
    run("biber", "--tool", "--output-format=biblatexml", "--output-file=biber.xml", path, folder=path.parent)
    entries = ElementTree.parse(path.parent / "biber.xml").getroot()
    authors = f"{BIBER}names[@type='author']/{BIBER}name"
    return {entry.attrib["id"]: (None, len(entry.findall(authors))) for entry in entries}


def ris(path: Path) -> Found:
    entries = rispy.load(path, encoding="utf-8")
    return {entry["id"]: (entry.get("title", ""), len(entry.get("authors", []))) for entry in entries}


def xmllint(path: Path) -> ElementTree.Element:
    run("xmllint", "--noout", "--nonet", path)
    return ElementTree.parse(path).getroot()


def tei(path: Path) -> Found:
    return {
        entry.attrib["{http://www.w3.org/XML/1998/namespace}id"]: (
            entry.findtext(f"*/{TEI}title[@type='main']", ""),
            len(entry.findall(f"*/{TEI}author/*")),
        )
        for entry in xmllint(path).iter(f"{TEI}biblStruct")
    }


def relax_ng(file: Path) -> Reader:
    def read(path: Path) -> Found:
        grammar = path.with_suffix(".rng")
        grammar.write_bytes(gzip.decompress(file.read_bytes()))
        run("jing", grammar, path)
        return tei(path)

    return read


def jats(path: Path) -> Found:
    authors = "*/person-group[@person-group-type='author']/*"
    return {
        entry.attrib["id"]: (
            entry.findtext("*/article-title") or entry.findtext("*/chapter-title"),
            sum(name.tag != "etal" for name in entry.findall(authors)),
        )
        for entry in xmllint(path)
    }


def table(path: Path) -> Found:
    rows = list(csv.DictReader(io.StringIO(path.read_bytes().decode(), newline=""), strict=True))
    if any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values()):
        sys.exit("csv: a cell would be run as a formula")
    return {row["key"]: (row["title"], None) for row in rows if row["key"]}


def differences(wanted: Found, found: Found) -> list[str]:
    faults = [f"{key}: missing or invented" for key in wanted.keys() ^ found.keys()]
    for key in wanted.keys() & found.keys():
        (title, authors), (read_title, read_authors) = wanted[key], found[key]
        if read_title is not None and comparable(read_title) != comparable(title or ""):
            faults.append(f"{key}: title {title!r} was read as {read_title!r}")
        if read_authors not in (None, authors):
            faults.append(f"{key}: {authors} authors were read as {read_authors}")
    return sorted(faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shoshi", type=Path, help="the command")
    parser.add_argument("references", type=Path, help="one reference a line")
    parser.add_argument("--schema", type=Path, help="the CSL-JSON schema")
    parser.add_argument("--tei-schema", type=Path, help="tei_all.rng.gz")
    parser.add_argument("--tex", action="store_true", help="also run bibtex and biber")
    args = parser.parse_args()
    readers: list[tuple[str, str, Reader]] = [
        ("csl", "pandoc", pandoc("csljson")),
        ("bibtex", "pandoc", pandoc("bibtex")),
        ("biblatex", "pandoc", pandoc("biblatex")),
        ("ris", "rispy", ris),
        ("tei", "xmllint", tei),
        ("jats", "xmllint", jats),
        ("csv", "Python", table),
    ]
    if args.schema:
        readers.append(("csl", "the schema", schema(args.schema)))
    if args.tei_schema:
        readers.append(("tei", "the schema", relax_ng(args.tei_schema)))
    if args.tex:
        readers += [("bibtex", "bibtex", bibtex), ("biblatex", "biber", biber)]

    def export(name: str) -> str:
        return run(args.shoshi, "parse", "--format", name, args.references)

    items = json.loads(export("csl"))
    wanted = from_csl(items)
    # pandoc adds a `titleaddon` to the title.
    others = {item["id"]: other for item in items if (other := item.get("custom", {}).get("other-title"))}
    joined = wanted | {key: (f"{wanted[key][0]}. {other}", wanted[key][1]) for key, other in others.items()}
    failed = not items or len(wanted) != len(items)
    with tempfile.TemporaryDirectory() as folder:
        for name, reader, read in readers:
            path = Path(folder, f"{name}.bib" if name.startswith("bib") else f"{name}.txt")
            path.write_bytes(export(name).encode())
            faults = differences(joined if name.startswith("bib") and reader == "pandoc" else wanted, read(path))
            print(f"{name:9} {reader:11} {len(items)} records, {len(faults)} differences", *faults[:10], sep="\n  ")
            failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
