"""Copies the structs of shoshi.h into Python's values."""

from collections.abc import Iterable
from ctypes import POINTER, Structure, c_char_p, c_float, c_size_t, c_uint32, c_uint64, c_void_p, string_at
from struct import Struct

from ._native import LABELS
from ._parser import ROW, spans_of
from ._reference import Box, Date, Match, Name, Names, Place, Record, Reference

_WHOLE = _NO_CLUSTER = 0xFFFF_FFFF
_PLACE, _DATE = Struct("6I4f"), Struct("4I")
_NAME_PARTS = len(Name._fields)
# A named tuple's own constructor is Python code, and would take twice as long.
_new = tuple.__new__


class _Names(Structure):
    _fields_ = [("parts", POINTER(c_char_p)), ("count", c_size_t), ("et_al", c_uint32)]


class _Record(Structure):
    _fields_ = [("strings", c_char_p * 25), ("names", _Names * 3), ("dates", c_uint32 * 16), ("more", c_char_p * 9)]


class _Match(Structure):
    _fields_ = [("id", c_char_p), ("record", POINTER(_Record)), ("score", c_float), ("differences", c_uint32)]


class _Reference(Structure):
    _fields_ = [
        ("text", c_void_p),
        ("length", c_size_t),
        ("spans", c_void_p),
        ("span_count", c_size_t),
        ("places", c_void_p),
        ("place_count", c_size_t),
        ("record", POINTER(_Record)),
        ("match", POINTER(_Match)),
        ("error", c_char_p),
        ("confidence", c_float),
        ("list", c_uint32),
        ("strings", c_char_p * 4),
        ("is_further_citation", c_uint32),
        ("cluster", c_uint32),
        ("line", c_uint64),
    ]


def reference_at(address: int) -> Reference:
    source = _Reference.from_address(address)
    utf8 = string_at(source.text, source.length)
    text = utf8.decode()
    rows: Iterable[tuple[int, int, int, float]] = ROW.iter_unpack(string_at(source.spans, ROW.size * source.span_count))
    if len(text) < len(utf8):
        rows = [(label, len(utf8[:start].decode()), len(utf8[:end].decode()), sure) for label, start, end, sure in rows]
    record, match, error = source.record, source.match, source.error
    id, file, note_number, locator = map(bytes.decode, source.strings[:])
    return Reference(
        text,
        spans_of(text, rows),
        source.confidence,
        _record(record[0]) if record else None,
        _match(match[0]) if match else None,
        error.decode() if error else None,
        _places(source) if source.place_count else [],
        source.list,
        id,
        file,
        note_number,
        locator,
        bool(source.is_further_citation),
        None if source.cluster == _NO_CLUSTER else source.cluster,
        source.line,
    )


def _places(source: _Reference) -> list[Place]:
    rows = _PLACE.iter_unpack(string_at(source.places, _PLACE.size * source.place_count))
    return [
        _new(Place, (None if span == _WHOLE else span, page, line, start, end, _new(Box, box) if has_box else None))
        for span, page, line, start, end, has_box, *box in rows
    ]


def _record(source: _Record) -> Record:
    dates = [_new(Date, parts) if parts[0] else None for parts in _DATE.iter_unpack(source.dates)]
    strings, more = map(bytes.decode, source.strings[:]), map(bytes.decode, source.more[:])
    return Record(*strings, *map(_names, source.names[:]), *dates, *more)  # type: ignore[arg-type]


def _names(source: _Names) -> Names:
    if count := source.count:
        # One iterator five times over, so that `zip` takes its strings five at a time.
        parts = [map(bytes.decode, source.parts[: _NAME_PARTS * count])] * _NAME_PARTS
        names = Names([_new(Name, name) for name in zip(*parts, strict=False)])
    else:
        names = Names()
    if source.et_al:
        names.et_al = True
    return names


def _match(source: _Match) -> Match:
    bits = source.differences
    differences = [name for label, name in enumerate(LABELS[: bits.bit_length()]) if bits >> label & 1]
    return Match(source.id.decode(), source.score, _record(source.record[0]), differences)
