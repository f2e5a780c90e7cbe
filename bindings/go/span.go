package shoshi

// #include <shoshi.h>
import "C"

// A Label is the kind of a field.
type Label uint32

// The labels, which shoshi.h describes.
const (
	Marker      Label = C.SHOSHI_LABEL_MARKER
	Author      Label = C.SHOSHI_LABEL_AUTHOR
	Editor      Label = C.SHOSHI_LABEL_EDITOR
	Translator  Label = C.SHOSHI_LABEL_TRANSLATOR
	Title       Label = C.SHOSHI_LABEL_TITLE
	Journal     Label = C.SHOSHI_LABEL_JOURNAL
	Conference  Label = C.SHOSHI_LABEL_CONFERENCE
	Booktitle   Label = C.SHOSHI_LABEL_BOOKTITLE
	Series      Label = C.SHOSHI_LABEL_SERIES
	Volume      Label = C.SHOSHI_LABEL_VOLUME
	Issue       Label = C.SHOSHI_LABEL_ISSUE
	Pages       Label = C.SHOSHI_LABEL_PAGES
	Year        Label = C.SHOSHI_LABEL_YEAR
	Month       Label = C.SHOSHI_LABEL_MONTH
	Day         Label = C.SHOSHI_LABEL_DAY
	Publisher   Label = C.SHOSHI_LABEL_PUBLISHER
	Institution Label = C.SHOSHI_LABEL_INSTITUTION
	Location    Label = C.SHOSHI_LABEL_LOCATION
	Edition     Label = C.SHOSHI_LABEL_EDITION
	Genre       Label = C.SHOSHI_LABEL_GENRE
	DOI         Label = C.SHOSHI_LABEL_DOI
	URL         Label = C.SHOSHI_LABEL_URL
	Identifier  Label = C.SHOSHI_LABEL_IDENTIFIER
	Note        Label = C.SHOSHI_LABEL_NOTE
	Accessed    Label = C.SHOSHI_LABEL_ACCESSED
	Court       Label = C.SHOSHI_LABEL_COURT
	Section     Label = C.SHOSHI_LABEL_SECTION
	// WorkVersion is the label "version". [Version] is the library's.
	WorkVersion Label = C.SHOSHI_LABEL_VERSION
	Archive     Label = C.SHOSHI_LABEL_ARCHIVE
	Shelfmark   Label = C.SHOSHI_LABEL_SHELFMARK
)

var labelNames = func() (names []string) {
	for name := C.shoshi_label_name(0); name != nil; name = C.shoshi_label_name(C.uint32_t(len(names))) {
		names = append(names, C.GoString(name))
	}
	return names
}()

// String returns the label's name, such as "author".
func (l Label) String() string {
	if int(l) >= len(labelNames) {
		return "unknown"
	}
	return labelNames[l]
}

// MarshalText puts the name in JSON, in place of the number.
func (l Label) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// A Span is one field of a reference.
type Span struct {
	Label Label
	// Text is reference[Start:End].
	Text       string
	Start, End int
	// Confidence is the probability that the field is right, or 0 where it was not asked for.
	Confidence float32
}

// fill copies the spans of one reference from C.
func fill(spans []Span, found []C.shoshi_span, text string) []Span {
	for i, span := range found {
		spans[i] = Span{Label(span.label), text[span.start:span.end], int(span.start), int(span.end), float32(span.confidence)}
	}
	return spans
}
