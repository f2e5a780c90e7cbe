"""Lists of references: records, exports, linking, de-duplication and extracting."""

import os
import typing
from collections.abc import Iterable, Iterator
from ctypes import Array, byref, c_char_p, c_float, c_size_t, c_void_p, create_string_buffer, string_at
from typing import Literal, NamedTuple

from ._native import CONFIDENCE, COPY, CORRECTED, LINES, UNIQUE, Error, Handle, Status, StrPath, c_path, library
from ._parser import Model
from ._reference import Reference
from ._structs import reference_at

Format = Literal["jsonl", "csl", "bibtex", "biblatex", "ris", "tei", "jats", "csv"]
_FORMATS = typing.get_args(Format)


def _utf8(text: str) -> tuple[bytes, int]:
    """A lone surrogate goes through, for the library to refuse."""
    encoded = text.encode("utf-8", "surrogatepass")
    return encoded, len(encoded)


def _bytes(document: str | bytes) -> tuple[bytes, int]:
    return _utf8(document) if isinstance(document, str) else (document, len(document))


class Skipped(NamedTuple):
    """The records that could not be read, and were left out of an index."""

    records: int
    first: str
    """Where the first is, and what is wrong with it."""


class Index(Handle):
    """A catalogue that `Index.build` or `shoshi index` prepared. It is mapped or copied as a `Model` is."""

    _KIND = "index"

    def __init__(self, path: StrPath, *, copy: bool = False) -> None:
        super().__init__("open", c_path(path), COPY * copy, explains=True)

    @staticmethod
    def build(catalogues: StrPath | Iterable[StrPath], path: StrPath) -> Skipped:
        """Indexes files of records, of any kind that `shoshi index` takes, and writes the index to `path`."""
        files = [catalogues] if isinstance(catalogues, str | os.PathLike) else list(catalogues)
        names = (c_char_p * len(files))(*map(c_path, files))
        skipped, message = c_size_t(), create_string_buffer(4096)
        if status := library.shoshi_index_build(names, len(files), c_path(path), byref(skipped), message, len(message)):
            raise Error(status, message.value.decode())
        return Skipped(skipped.value, message.value.decode())

    def __len__(self) -> int:
        return int(library.shoshi_index_count(self._pointer))


class Bibliography(Handle):
    """A list of references with their records. Its items are copies, which outlive it."""

    _KIND = "bibliography"

    def __init__(self, texts: Iterable[str] = (), *, model: Model | None = None) -> None:
        if isinstance(texts, str):
            raise TypeError("Bibliography takes many strings: use `read` for a pasted list")
        super().__init__("new", (model or Model())._pointer)
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        """Parses a reference and appends it, completing "ibid." from those before. If refused, it has an `error`."""
        with self._lock:
            pointer = self._pointer
            status = library.shoshi_bibliography_add(pointer, *_utf8(text), CONFIDENCE)
            if status not in (0, Status.ENCODING, Status.LIMIT):
                raise self._error(pointer, status)

    def read(self, content: str | bytes, *, lines: bool = False) -> None:
        """Appends the references of a document, such as a PDF, or the records of an export, known by its content.

        Plain text is pages, or with `lines` a reference a line. If the content is broken, this raises `Error`, and the
        references before the fault stay.
        """
        # The mark says that this is UTF-8, whatever encoding is set for bytes.
        marked = "\ufeff" + content.removeprefix("\ufeff") if isinstance(content, str) else content
        self._call("read", *_bytes(marked), CONFIDENCE | LINES * lines)

    def read_file(self, path: StrPath, *, lines: bool = False) -> None:
        """`read` for a file, which its references then name."""
        self._call("read_file", c_path(path), CONFIDENCE | LINES * lines)

    def set_encoding(self, label: str) -> None:
        """Names the encoding of the text that is read from now on, by its WHATWG label, such as "shift_jis"."""
        self._call("set_encoding", label.encode())

    def dedupe(self, *, unique: bool = False) -> None:
        """Gives the references to one work the same `cluster`. With `unique`, one is left for each work."""
        self._call("dedupe", UNIQUE * unique)

    def link(self, index: Index, *, threshold: float = 0.5) -> None:
        """Sets each reference's `match` to the work that it cites, if one scores `threshold` or more."""
        self._call("link", index._pointer, threshold)

    def export(self, format: Format, *, corrected: bool = False) -> str:
        """One document. With `corrected`, a match's record takes the place of the printed one."""
        if format not in _FORMATS:
            raise ValueError(f"{format!r} is none of the formats {', '.join(_FORMATS)}")
        text, length = c_void_p(), c_size_t()
        with self._lock:
            pointer = self._pointer
            if status := library.shoshi_bibliography_export(
                pointer, _FORMATS.index(format), CORRECTED * corrected, byref(text), byref(length)
            ):
                raise self._error(pointer, status)
            return string_at(text, length.value).decode()

    def clear(self) -> None:
        """Drops all the references, to start another list."""
        self._call("clear")

    def __len__(self) -> int:
        with self._lock:
            return int(library.shoshi_bibliography_count(self._pointer))

    def __getitem__(self, index: int) -> Reference:
        return self._get(range(len(self))[index])

    def _get(self, index: int) -> Reference:
        address = c_size_t()
        with self._lock:
            pointer = self._pointer
            if status := library.shoshi_bibliography_get(pointer, index, byref(address)):
                raise self._error(pointer, status)
            return reference_at(address.value)

    def __iter__(self) -> Iterator[Reference]:
        return map(self._get, range(len(self)))


def _box(box: tuple[float, float, float, float] | None) -> Array[c_float] | None:
    return None if box is None else (c_float * 4)(*box)


class Extractor(Handle):
    """Finds the reference lists in documents, read whole or fed in reading order."""

    _KIND = "extractor"

    def __init__(self, model: Model | None = None) -> None:
        # `take` makes lists from the model, even after the caller has closed it.
        self._model = (model or Model())._twin()
        super().__init__("new", self._model._pointer)

    def read(self, document: str | bytes) -> Bibliography:
        """The references in a whole document of any kind that `Bibliography.read` takes.

        If it is malformed, this raises `Error`, and `take` gives the references before the fault.
        """
        self._call("read", *_bytes(document))
        return self.take()

    def add_line(self, text: str, box: tuple[float, float, float, float] | None = None) -> None:
        """Adds a line, with its left, top, right and bottom if they are known."""
        self._call("add_line", *_utf8(text), _box(box))

    def add_word(self, text: str, box: tuple[float, float, float, float] | None = None) -> None:
        """Adds a word to the current line."""
        self._call("add_word", *_utf8(text), _box(box))

    def end_line(self) -> None:
        """Ends a line of words."""
        self._call("end_line")

    def end_page(self) -> None:
        """Ends a page."""
        self._call("end_page")

    def finish(self) -> Bibliography:
        """Ends the document, and takes the rest of its references."""
        self._call("finish")
        return self.take()

    def take(self) -> Bibliography:
        """Takes the references that are complete so far."""
        taken = Bibliography(model=self._model)
        self._call("take", taken._pointer)
        return taken
