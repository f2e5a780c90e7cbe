package shoshi

// #include <shoshi.h>
import "C"

import "unsafe"

// A Name is a person, or else a body in Literal.
type Name struct{ Family, Given, Particle, Suffix, Literal string }

// Names are the people or bodies in one role.
type Names struct {
	List []Name
	// EtAl tells whether the reference leaves some out.
	EtAl bool
}

// A Date has 0 for a part that was not printed. Seasons run from 1 for spring to 4.
type Date struct{ Year, Month, Day, Season int }

// A Record is what a reference says; shoshi.h describes each field. What it does not give is empty.
type Record struct {
	// Kind is the type of work, as CSL names it.
	Kind string
	// Container is the journal, proceedings, book or web site that holds the work.
	Container string

	Authors, Editors, Translators             Names
	Issued, IssuedEnd, OriginalDate, Accessed Date

	Marker, Title, Event, Series, Volume, Issue, Pages, PageCount, YearSuffix string
	Publisher, Institution, Location, Edition, Genre, Number, Note            string
	DOI, URL, ArXiv, PMID, PMCID, ISBN, ISSN                                  string
	Court, Section, Version, Archive, ArchiveLocation                         string
	Language, OtherTitle, Summary, Keywords                                   string
}

// A Box is a rectangle on a page, in any unit. The top is less than the bottom.
type Box struct{ Left, Top, Right, Bottom float32 }

// Whole is the Span of a [Place] that holds the reference as a whole.
const Whole = -1

// A Place is the part of one line that holds some of a reference.
type Place struct {
	// Span is the index of the field's span, or Whole.
	Span int
	// Page and Line count from 0 through the document.
	Page, Line int
	// Start and End are offsets into that line.
	Start, End int
	// Box is nil if the document gave none.
	Box *Box
}

// A Match is the work in a catalogue that a reference cites.
type Match struct {
	ID    string
	Score float32
	// Record has the catalogue's values.
	Record *Record
	// Differences are the fields that were printed otherwise.
	Differences []Label
}

// NoCluster is the Cluster of a [Reference] that has not been de-duplicated.
const NoCluster = -1

// A Reference is all that is known of one reference.
type Reference struct {
	Text       string
	Spans      []Span
	Confidence float32
	// Record is nil if the text is no reference.
	Record *Record
	// Match is nil until linking finds the work.
	Match *Match
	// Refusal says why the text was refused, if it was.
	Refusal string
	// Places tell where an Extractor found it, and List in which of the document's lists.
	Places []Place
	List   int
	// ID is its id in an export or a JSON line. Line is its line in an export or a list, from 1.
	ID, File string
	Line     int
	// NoteNumber is the mark of the note that cites it, as printed. Locator is the place cited, such as a page.
	NoteNumber, Locator string
	// IsFurtherCitation tells whether it is an "ibid." or a short citation in a note.
	IsFurtherCitation bool
	// Cluster is the number that the references to one work share, or NoCluster.
	Cluster int
}

func newReference(source *C.shoshi_reference) Reference {
	text := string(unsafe.Slice((*byte)(unsafe.Pointer(source.text)), source.length))
	reference := Reference{
		Text:              text,
		Spans:             fill(make([]Span, source.span_count), unsafe.Slice(source.spans, source.span_count), text),
		Confidence:        float32(source.confidence),
		Record:            newRecord(source.record),
		Match:             newMatch(source.match),
		Refusal:           str(source.error),
		List:              int(source.list),
		ID:                str(source.id),
		File:              str(source.file),
		Line:              int(source.line),
		NoteNumber:        str(source.note_number),
		Locator:           str(source.locator),
		IsFurtherCitation: source.is_further_citation != 0,
		Cluster:           int(int32(source.cluster)),
	}
	for _, found := range unsafe.Slice(source.places, source.place_count) {
		place := Place{int(int32(found.span)), int(found.page), int(found.line), int(found.start), int(found.end), nil}
		if box := found.box; found.has_box != 0 {
			place.Box = &Box{float32(box.left), float32(box.top), float32(box.right), float32(box.bottom)}
		}
		reference.Places = append(reference.Places, place)
	}
	return reference
}

func newMatch(source *C.shoshi_match) *Match {
	if source == nil {
		return nil
	}
	match := &Match{ID: str(source.id), Score: float32(source.score), Record: newRecord(source.record)}
	for label := range labelNames {
		if source.differences>>label&1 != 0 {
			match.Differences = append(match.Differences, Label(label))
		}
	}
	return match
}

func newRecord(source *C.shoshi_record) *Record {
	if source == nil {
		return nil
	}
	return &Record{
		Kind:         str(source.kind),
		Marker:       str(source.marker),
		Title:        str(source.title),
		Container:    str(source.container),
		Event:        str(source.event),
		Series:       str(source.series),
		Volume:       str(source.volume),
		Issue:        str(source.issue),
		Pages:        str(source.pages),
		PageCount:    str(source.page_count),
		YearSuffix:   str(source.year_suffix),
		Publisher:    str(source.publisher),
		Institution:  str(source.institution),
		Location:     str(source.location),
		Edition:      str(source.edition),
		Genre:        str(source.genre),
		Number:       str(source.number),
		DOI:          str(source.doi),
		URL:          str(source.url),
		ArXiv:        str(source.arxiv),
		PMID:         str(source.pmid),
		PMCID:        str(source.pmcid),
		ISBN:         str(source.isbn),
		ISSN:         str(source.issn),
		Note:         str(source.note),
		Authors:      newNames(&source.authors),
		Editors:      newNames(&source.editors),
		Translators:  newNames(&source.translators),
		Issued:       newDate(source.issued),
		IssuedEnd:    newDate(source.issued_end),
		OriginalDate: newDate(source.original_date),
		Accessed:     newDate(source.accessed),

		Court:           str(source.court),
		Section:         str(source.section),
		Version:         str(source.version),
		Archive:         str(source.archive),
		ArchiveLocation: str(source.archive_location),
		Language:        str(source.language),
		OtherTitle:      str(source.other_title),
		Summary:         str(source.summary),
		Keywords:        str(source.keywords),
	}
}

func newNames(source *C.shoshi_names) Names {
	names := Names{EtAl: source.et_al != 0}
	for _, name := range unsafe.Slice(source.items, source.count) {
		parts := Name{str(name.family), str(name.given), str(name.particle), str(name.suffix), str(name.literal)}
		names.List = append(names.List, parts)
	}
	return names
}

func newDate(source C.shoshi_date) Date {
	return Date{int(source.year), int(source.month), int(source.day), int(source.season)}
}

func str(text *C.char) string { return C.GoString(text) }
