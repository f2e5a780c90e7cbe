"""The functions of shoshi.h, their errors, and the life of a handle."""

import ctypes
import enum
import itertools
import os
import sys
import threading
from ctypes import byref, c_char_p, c_float, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any, ClassVar, NoReturn, Self

CONFIDENCE, UTF32, COPY, CORRECTED, LINES, UNIQUE = 1, 4, 8, 16, 32, 64

StrPath = str | os.PathLike[str]

_FILE = {"win32": "shoshi.dll", "darwin": "libshoshi.dylib"}.get(sys.platform, "libshoshi.so")
# A CDLL releases the GIL for each call.
library = ctypes.CDLL(str(Path(__file__).with_name(_FILE)))


def _declare(name: str, result: Any, *arguments: Any) -> None:  # noqa: ANN401
    function = getattr(library, f"shoshi_{name}")
    function.restype, function.argtypes = result, arguments


_status, _pointer = c_uint32, c_void_p
_declare("version", c_char_p)
_declare("status_message", c_char_p, c_uint32)
_declare("label_name", c_char_p, c_uint32)
_declare("model_default", _status, _pointer)
_declare("model_open_with", _status, c_char_p, c_char_p, c_uint32, _pointer, _pointer, c_size_t)
_declare("model_with_lists", _status, _pointer, c_char_p, _pointer, _pointer, c_size_t)
_declare("parser_with_limit", _status, _pointer, c_size_t, c_uint32, _pointer)
_declare("parser_parse_utf32", _status, _pointer, _pointer, c_size_t, c_uint32, _pointer, _pointer)
_declare("parser_parse_batch", _status, _pointer, _pointer, _pointer, c_size_t, c_uint32, _pointer, _pointer, _pointer)
_declare("parser_confidence", c_float, _pointer)
_declare("bibliography_new", _status, _pointer, _pointer)
_declare("bibliography_add", _status, _pointer, c_char_p, c_size_t, c_uint32)
_declare("bibliography_read", _status, _pointer, c_char_p, c_size_t, c_uint32)
_declare("bibliography_read_file", _status, _pointer, c_char_p, c_uint32)
_declare("bibliography_set_encoding", _status, _pointer, c_char_p)
_declare("bibliography_dedupe", _status, _pointer, c_uint32)
_declare("bibliography_count", c_size_t, _pointer)
_declare("bibliography_get", _status, _pointer, c_size_t, _pointer)
_declare("bibliography_export", _status, _pointer, c_uint32, c_uint32, _pointer, _pointer)
_declare("bibliography_link", _status, _pointer, _pointer, c_float)
_declare("bibliography_clear", _status, _pointer)
_declare("extractor_new", _status, _pointer, _pointer)
_declare("extractor_add_line", _status, _pointer, c_char_p, c_size_t, _pointer)
_declare("extractor_add_word", _status, _pointer, c_char_p, c_size_t, _pointer)
_declare("extractor_end_line", _status, _pointer)
_declare("extractor_end_page", _status, _pointer)
_declare("extractor_finish", _status, _pointer)
_declare("extractor_read", _status, _pointer, c_char_p, c_size_t)
_declare("extractor_take", _status, _pointer, _pointer)
_declare("index_build", _status, _pointer, c_size_t, c_char_p, _pointer, _pointer, c_size_t)
_declare("index_open", _status, c_char_p, c_uint32, _pointer, _pointer, c_size_t)
_declare("index_count", c_size_t, _pointer)
for _kind in ("parser", "bibliography", "extractor"):
    _declare(f"{_kind}_error", c_char_p, _pointer)
for _kind in ("parser", "bibliography", "extractor", "model", "index"):
    _declare(f"{_kind}_free", None, _pointer)

version: str = library.shoshi_version().decode()
LABELS = [name.decode() for name in itertools.takewhile(bool, map(library.shoshi_label_name, itertools.count()))]


class Status(enum.IntEnum):
    """The kind of an error: the SHOSHI_ERROR_ values of shoshi.h."""

    NULL = 1
    ARGUMENT = 2
    ENCODING = 3
    LIMIT = 4
    NOT_FOUND = 5
    IO = 6
    FOREIGN = 7
    TRUNCATED = 8
    DAMAGED = 9
    NEWER = 10
    DICTIONARY = 11
    INVALID = 12
    MEMORY = 13
    INTERNAL = 14


class Error(Exception):
    """A failure in the library. The message names its cause."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = Status(status)

    def __str__(self) -> str:
        return str(self.args[1])


def c_path(path: StrPath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path has an embedded null byte")
    return encoded


class Pointer:
    """Frees a handle when the last reference goes. A call holds one, so closing cannot pull the handle from it."""

    def __init__(self, kind: str) -> None:
        self._as_parameter_ = c_void_p()
        self._free = getattr(library, f"shoshi_{kind}_free")

    def __del__(self) -> None:
        self._free(self._as_parameter_)


class Handle:
    _KIND: ClassVar[str]

    def __init__(self, constructor: str, *arguments: object, explains: bool = False) -> None:
        pointer, message = Pointer(self._KIND), ctypes.create_string_buffer(4096)
        results = [byref(pointer._as_parameter_), *([message, len(message)] if explains else [])]
        if status := getattr(library, f"shoshi_{self._KIND}_{constructor}")(*arguments, *results):
            raise Error(status, (message.value or library.shoshi_status_message(status)).decode())
        self._owned: Pointer | None = pointer
        self._lock = threading.Lock()

    @property
    def _pointer(self) -> Pointer:
        if (pointer := self._owned) is None:
            raise ValueError(f"the {self._KIND} is closed")
        return pointer

    def _twin(self) -> Self:
        """Another owner of the same handle, which closes apart from this one."""
        twin = object.__new__(type(self))
        twin._owned, twin._lock = self._pointer, self._lock
        return twin

    def _error(self, pointer: Pointer, status: int) -> Error:
        """The error of the call just made. The lock must still be held."""
        return Error(status, getattr(library, f"shoshi_{self._KIND}_error")(pointer).decode())

    def _call(self, verb: str, *arguments: object) -> None:
        with self._lock:
            pointer = self._pointer
            if status := getattr(library, f"shoshi_{self._KIND}_{verb}")(pointer, *arguments):
                raise self._error(pointer, status)

    def close(self) -> None:
        """Frees the memory now, in place of leaving it to the garbage collector. Later calls raise ValueError."""
        self._owned = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {self._KIND} cannot be copied or pickled: open one in each process")
