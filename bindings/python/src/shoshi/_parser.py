"""Models, and parsing references into spans."""

import itertools
import struct
import sys
from array import array
from collections.abc import Iterable
from ctypes import byref, c_size_t, c_void_p, string_at
from typing import NamedTuple

from ._native import CONFIDENCE, COPY, LABELS, UTF32, Error, Handle, StrPath, c_path, library

# shoshi_span and shoshi_result are both three integers and a float.
ROW = struct.Struct("IIIf")
_UTF32 = "utf-32-le" if sys.byteorder == "little" else "utf-32-be"
# References to a call: enough to hide its cost, and few enough to stay in the cache.
_BATCH = 256


class Span(NamedTuple):
    """One field. `start` and `end` count characters, so `text` is `reference[start:end]`."""

    label: str
    text: str
    start: int
    end: int
    confidence: float


def spans_of(text: str, rows: Iterable[tuple[int, int, int, float]]) -> list[Span]:
    # Span's own constructor is Python code, and would take twice as long.
    new = tuple.__new__
    return [new(Span, (LABELS[label], text[start:end], start, end, sure)) for label, start, end, sure in rows]


class Parse:
    """The fields of one reference."""

    __slots__ = ("_rows", "confidence", "error", "text")

    def __init__(self, text: str, rows: bytes, confidence: float, error: Error | None = None) -> None:
        self.text = text
        self._rows = rows
        self.confidence = confidence
        """The probability that every field is right, or 0 where it was not asked for."""
        self.error = error
        """Why a reference in a batch was refused."""

    @property
    def spans(self) -> list[Span]:
        """The fields in the order of the text, or none if it is no reference. Each access makes a new list."""
        return spans_of(self.text, ROW.iter_unpack(self._rows))

    def __repr__(self) -> str:
        return f"Parse(spans={self.spans}, confidence={self.confidence:.3f}, error={self.error!r})"


class Model(Handle):
    """A trained model: the default one, or a file.

    A file is mapped, and must then be replaced only by renaming. With `copy` it is read into memory instead.
    `lists` is a file from `shoshi train-lists`, which then finds the references on pages.
    """

    _KIND = "model"

    def __init__(
        self,
        path: StrPath | None = None,
        dictionary: StrPath | None = None,
        *,
        copy: bool = False,
        lists: StrPath | None = None,
    ) -> None:
        if path is None and dictionary is None:
            super().__init__("default")
        else:
            paths = [None if file is None else c_path(file) for file in (path, dictionary)]
            super().__init__("open_with", *paths, COPY * copy, explains=True)
        if lists is not None:
            super().__init__("with_lists", self._pointer, c_path(lists), explains=True)


class Parser(Handle):
    """Finds the fields of references of up to `limit` bytes in UTF-8."""

    _KIND = "parser"

    def __init__(self, model: Model | None = None, *, limit: int = 16384) -> None:
        super().__init__("with_limit", (model or Model())._pointer, limit, CONFIDENCE)

    def parse(self, text: str, *, confidence: bool = False) -> Parse:
        """Parses one reference. Raises `Error` if it is too long, or has a lone surrogate."""
        units, spans, count = text.encode(_UTF32, "surrogatepass"), c_void_p(), c_size_t()
        with self._lock:
            parser, flags = self._pointer, CONFIDENCE * confidence
            if status := library.shoshi_parser_parse_utf32(
                parser, units, len(units) // 4, flags, byref(spans), byref(count)
            ):
                raise self._error(parser, status)
            whole = library.shoshi_parser_confidence(parser) if confidence else 0.0
            return Parse(text, string_at(spans, ROW.size * count.value), whole)

    def parse_batch(self, texts: Iterable[str], *, confidence: bool = False) -> list[Parse]:
        """Parses many references at nearly the speed of C. One that is refused has its `error` set."""
        if isinstance(texts, str):
            raise TypeError("parse_batch takes many strings: use parse for one")
        remaining, parses = iter(texts), []
        while batch := list(itertools.islice(remaining, _BATCH)):
            results, rows = self._run(batch, UTF32 | CONFIDENCE * confidence)
            size = ROW.size
            parses += [
                self._refused(text) if status else Parse(text, rows[size * first : size * (first + count)], whole)
                for text, (status, first, count, whole) in zip(batch, ROW.iter_unpack(results), strict=True)
            ]
        return parses

    def _run(self, batch: list[str], flags: int) -> tuple[bytes, bytes]:
        units, lengths = "".join(batch).encode(_UTF32, "surrogatepass"), array("I", map(str.__len__, batch))
        results, spans, count = c_void_p(), c_void_p(), c_size_t()
        with self._lock:
            parser = self._pointer
            if status := library.shoshi_parser_parse_batch(
                parser, units, lengths.tobytes(), len(lengths), flags, byref(results), byref(spans), byref(count)
            ):
                raise self._error(parser, status)
            return string_at(results, ROW.size * len(lengths)), string_at(spans, ROW.size * count.value)

    def _refused(self, text: str) -> Parse:
        """A batch gives only a status, and parsing alone gives the message."""
        try:
            return self.parse(text)
        except Error as error:
            return Parse(text, b"", 0.0, error.with_traceback(None))
