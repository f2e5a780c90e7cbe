"""References and their records, as plain values. shoshi.h describes each field."""

from dataclasses import dataclass
from typing import NamedTuple

from ._parser import Span


class Name(NamedTuple):
    """A person, or else a body in `literal`."""

    family: str
    given: str
    particle: str
    suffix: str
    literal: str


class Names(list[Name]):
    """The people or bodies in one role."""

    et_al = False
    """Whether the reference leaves some out."""


class Date(NamedTuple):
    """A part that was not printed is 0. Seasons run from 1 for spring to 4."""

    year: int
    month: int
    day: int
    season: int


@dataclass(slots=True)
class Record:
    """What a reference says. A string that it does not give is empty."""

    kind: str
    """The type of work, as CSL names it."""
    marker: str
    title: str
    container: str
    """The journal, proceedings, book or web site that holds the work."""
    event: str
    series: str
    volume: str
    issue: str
    pages: str
    page_count: str
    year_suffix: str
    publisher: str
    institution: str
    location: str
    edition: str
    genre: str
    number: str
    doi: str
    url: str
    arxiv: str
    pmid: str
    pmcid: str
    isbn: str
    issn: str
    note: str
    authors: Names
    editors: Names
    translators: Names
    issued: Date | None
    issued_end: Date | None
    original_date: Date | None
    accessed: Date | None
    court: str = ""
    section: str = ""
    version: str = ""
    archive: str = ""
    archive_location: str = ""
    language: str = ""
    other_title: str = ""
    summary: str = ""
    """The abstract."""
    keywords: str = ""


class Box(NamedTuple):
    """A rectangle on a page, in any unit. The top is less than the bottom."""

    left: float
    top: float
    right: float
    bottom: float


class Place(NamedTuple):
    """The part of one line that holds some of a reference. Pages and lines count from 0 through the document."""

    span: int | None
    """The index of the field's span, or None for the reference as a whole."""
    page: int
    line: int
    byte_start: int
    """An offset into the line in UTF-8."""
    byte_end: int
    box: Box | None


@dataclass(slots=True)
class Match:
    """The work in a catalogue that a reference cites."""

    id: str
    score: float
    record: Record
    """The catalogue's values."""
    differences: list[str]
    """The labels of the fields that were printed otherwise."""


@dataclass(slots=True)
class Reference:
    """All that is known of one reference."""

    text: str
    spans: list[Span]
    confidence: float
    record: Record | None
    """None if the text is no reference."""
    match: Match | None
    error: str | None
    """Why the text was refused."""
    places: list[Place]
    """Where an extractor found it."""
    list_number: int
    """Which of the document's lists it is in."""
    id: str = ""
    """Its id in an export or a JSON line."""
    file: str = ""
    note_number: str = ""
    """The number or mark of the note that cites it, as printed."""
    locator: str = ""
    """The place that it cites, such as a page."""
    is_further_citation: bool = False
    """Whether it is an "ibid." or a short citation in a note."""
    cluster: int | None = None
    """The number that the references to one work share after de-duplication."""
    line: int = 0
    """Its line in an export or a list, from 1."""
