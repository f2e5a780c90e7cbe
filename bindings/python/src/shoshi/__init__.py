"""Turns printed bibliographic references, in many scripts, into linked records.

Every object may be shared between threads, and the library runs without the GIL. Calls on one `Parser`,
`Bibliography` or `Extractor` take turns, so give each thread its own to work in parallel.
"""

from ._bibliography import Bibliography, Extractor, Format, Index, Skipped
from ._native import Error, Status
from ._native import version as __version__
from ._parser import Model, Parse, Parser, Span
from ._reference import Box, Date, Match, Name, Names, Place, Record, Reference

__all__ = [
    "Bibliography",
    "Box",
    "Date",
    "Error",
    "Extractor",
    "Format",
    "Index",
    "Match",
    "Model",
    "Name",
    "Names",
    "Parse",
    "Parser",
    "Place",
    "Record",
    "Reference",
    "Skipped",
    "Span",
    "Status",
    "__version__",
]
