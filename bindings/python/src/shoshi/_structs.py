"""Copies the structs of shoshi.h into Python's values."""

from ctypes import POINTER, Structure, c_char_p, c_float, c_size_t, c_uint32, c_void_p, string_at
from dataclasses import fields
from struct import Struct

from ._native import LABELS
from ._parser import ROW, spans_of
from ._reference import Box, Date, Match, Name, Names, Place, Record, Reference

_WHOLE = 0xFFFF_FFFF
_PLACE = Struct("6I4f")


class _Names(Structure):
    _fields_ = [("items", POINTER(c_char_p * len(Name._fields))), ("count", c_size_t), ("et_al", c_uint32)]


class _Record(Structure):
    _fields_ = [
        ("strings", c_char_p * sum(field.type is str for field in fields(Record))),
        ("names", _Names * 3),
        ("dates", c_uint32 * 16),
    ]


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
    ]


def reference_at(address: int) -> Reference:
    source = _Reference.from_address(address)
    utf8 = string_at(source.text, source.length)
    text = utf8.decode()
    rows = list(ROW.iter_unpack(string_at(source.spans, ROW.size * source.span_count)))
    if len(text) < len(utf8):
        rows = [(label, len(utf8[:start].decode()), len(utf8[:end].decode()), sure) for label, start, end, sure in rows]
    places = _PLACE.iter_unpack(string_at(source.places, _PLACE.size * source.place_count))
    return Reference(
        text=text,
        spans=spans_of(text, rows),
        confidence=source.confidence,
        record=_record(source.record[0]) if source.record else None,
        match=_match(source.match[0]) if source.match else None,
        error=source.error.decode() if source.error else None,
        places=[
            Place(None if span == _WHOLE else span, page, line, start, end, Box(*box) if has_box else None)
            for span, page, line, start, end, has_box, *box in places
        ],
        list_number=source.list,
    )


def _record(source: _Record) -> Record:
    parts = source.dates[:]
    dates = [Date(*parts[at : at + 4]) if parts[at] else None for at in range(0, 16, 4)]
    values = [*map(bytes.decode, source.strings[:]), *map(_names, source.names), *dates]
    return Record(*values)  # type: ignore[arg-type]


def _names(source: _Names) -> Names:
    names = Names(Name(*map(bytes.decode, parts[:])) for parts in source.items[: source.count])
    names.et_al = bool(source.et_al)
    return names


def _match(source: _Match) -> Match:
    differences = [name for label, name in enumerate(LABELS) if source.differences >> label & 1]
    return Match(source.id.decode(), source.score, _record(source.record[0]), differences)
