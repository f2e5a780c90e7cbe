"""Runs in the folder that tests/bindings/run.sh prepares, with the wheel installed."""

import copy
import json
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import shoshi

# Each line is what C found, in bytes of UTF-8, then a tab and the reference.
FROM_C = [line.split("\t") for line in Path("spans.txt").read_text("utf-8").splitlines()]
TEXTS = [text for _, text in FROM_C]
ENGLISH, JAPANESE = TEXTS[:2]
PAGE = Path("page.txt").read_text("utf-8")


def in_bytes(text: str, spans: list[shoshi.Span]) -> str:
    assert all(span.text == text[span.start : span.end] for span in spans)
    return "".join(f"{s.label}:{len(text[: s.start].encode())}:{len(text[: s.end].encode())} " for s in spans)


def test_spans_are_those_of_c() -> None:
    parser, expected = shoshi.Parser(), [spans for spans, _ in FROM_C]
    assert [in_bytes(text, parser.parse(text).spans) for text in TEXTS] == expected
    assert [in_bytes(parse.text, parse.spans) for parse in parser.parse_batch(TEXTS * 30)] == expected * 30
    assert parser.parse(JAPANESE).spans[0] == ("author", "𠮷田太郎", 0, 4, 0.0)
    assert shoshi.Bibliography([JAPANESE])[0].spans == parser.parse(JAPANESE, confidence=True).spans


def test_a_refused_reference_fails_alone() -> None:
    parser = shoshi.Parser()
    broken, long, good = parser.parse_batch(["a\ud800", "a" * 20_000, ENGLISH], confidence=True)
    assert broken.error is not None
    assert broken.error.status == shoshi.Status.ENCODING
    assert "16384" in str(pickle.loads(pickle.dumps(long)).error)
    assert 0 < good.confidence == parser.parse(ENGLISH, confidence=True).confidence
    with pytest.raises(shoshi.Error, match="limit"):
        parser.parse("a" * 20_000)
    assert [bool(item.error) for item in shoshi.Bibliography(["a\ud800", ENGLISH])] == [True, False]


def test_a_bad_file_is_named() -> None:
    with pytest.raises(shoshi.Error, match="missing.model") as raised:
        shoshi.Model("missing.model")
    assert raised.value.status == shoshi.Status.NOT_FOUND
    with pytest.raises(shoshi.Error, match="not a Shoshi"):
        shoshi.Index(Path("page.txt"), copy=True)


def test_records_and_exports() -> None:
    references = shoshi.Bibliography([ENGLISH, "Ibid., p. 380.", ""])
    record, repeated, blank = (reference.record for reference in references)
    assert record is not None
    assert repeated is not None
    assert (record.kind, record.pages, record.note, blank) == ("article-journal", "377-387", "", None)
    assert (record.authors[0].family, record.issued, record.accessed) == ("Codd", (1970, 0, 0, 0), None)
    assert repeated.title == record.title == json.loads(references.export("csl"))[0]["title"]
    assert references[-1].text == ""
    with pytest.raises(IndexError):
        references[3]


def test_extracting_and_linking() -> None:
    references = shoshi.Extractor().read(PAGE)
    references.link(shoshi.Index("catalogue.index"))
    assert [item.match and item.match.id for item in references] == ["codd", "knuth", None, None]
    match = references[0].match
    assert match is not None
    assert (match.record.doi, match.differences) == ("10.1145/362384.362685", [])
    assert "10.1145" in references.export("ris", corrected=True)
    assert "10.1145" not in references.export("ris")


def test_exports_are_read_and_deduplicated() -> None:
    references = shoshi.Bibliography()
    references.read_file("export.ris")
    references.read(f"{ENGLISH}\n{JAPANESE}\n", lines=True)
    first = references[0]
    assert first.record is not None
    assert (first.text, first.id, first.file, first.line, first.cluster) == ("", "codd70", "export.ris", 1, None)
    assert (first.record.volume, first.record.keywords) == ("13", "databases; relations")
    references.dedupe()
    assert [item.cluster for item in references] == [0, 1, 0, 2]
    references.dedupe(unique=True)
    assert len(references) == 3


def test_bytes_in_another_encoding() -> None:
    references = shoshi.Bibliography()
    references.set_encoding("shift_jis")
    references.read("山田太郎".encode("shift_jis"), lines=True)
    references.read("山田太郎", lines=True)
    assert [item.text for item in references] == ["山田太郎"] * 2


def test_an_index_is_built(tmp_path: Path) -> None:
    (tmp_path / "bad.ris").write_text("TY  - JOUR\nER  - \n")
    skipped = shoshi.Index.build(["export.ris", tmp_path / "bad.ris"], tmp_path / "書誌.index")
    assert (skipped.records, "bad.ris:1" in skipped.first) == (1, True)
    assert len(shoshi.Index(tmp_path / "書誌.index")) == 2
    with pytest.raises(shoshi.Error, match="no index"):
        shoshi.Index.build("export.ris", tmp_path / "bad.ris")


def test_a_list_model_of_ones_own() -> None:
    assert len(shoshi.Extractor(shoshi.Model(lists="lists.model")).read(PAGE)) == 4
    with pytest.raises(shoshi.Error, match="not a Shoshi list model"):
        shoshi.Model(lists="page.txt")


def test_lines_with_boxes() -> None:
    extractor = shoshi.Extractor()
    for number, line in enumerate(PAGE.splitlines()):
        extractor.add_line(line.strip(), (24 * line.startswith(" "), 12 * number, 6 * len(line), 12 * number + 10))
    place = extractor.finish()[0].places[0]
    assert place.box is not None
    assert (place.span, place.line, place.box.top) == (None, 7, 84)


def test_use_after_close_is_an_error() -> None:
    with shoshi.Model() as model:
        parser, extractor = shoshi.Parser(model), shoshi.Extractor(model)
    assert parser.parse(ENGLISH).spans
    assert len(extractor.read(PAGE)) == 4
    with shoshi.Index("catalogue.index") as index, shoshi.Bibliography() as references, parser:
        parser.close()
    for call in (
        lambda: shoshi.Parser(model),
        lambda: parser.parse_batch([ENGLISH]),
        lambda: references.add(ENGLISH),
        lambda: shoshi.Bibliography().link(index),
    ):
        with pytest.raises(ValueError, match="closed"):
            call()
    with pytest.raises(TypeError):
        copy.copy(extractor)


def test_threads_share_a_parser_until_it_closes() -> None:
    parser, started = shoshi.Parser(), threading.Barrier(9)
    expected = parser.parse(JAPANESE).spans

    def work() -> None:
        started.wait()
        while True:
            assert all(parse.spans == expected for parse in parser.parse_batch([JAPANESE] * 20))

    with ThreadPoolExecutor(8) as pool:
        futures = [pool.submit(work) for _ in range(8)]
        started.wait()
        parser.parse_batch(TEXTS * 100)
        parser.close()
    assert all(isinstance(future.exception(), ValueError) for future in futures)


def test_the_wheel_carries_the_command() -> None:
    command = Path(sys.executable).with_name("shoshi")
    assert subprocess.check_output([command, "--version"], text=True).split() == ["shoshi", shoshi.__version__]
