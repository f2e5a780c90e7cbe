package shoshi

/*
#include <shoshi.h>

// One call for many, since Go's scheduler takes the processor back from each call that lasts as long as a record does.
static uint32_t add_all(shoshi_bibliography *list, const char *text, const size_t *lengths, size_t count) {
	for (size_t i = 0; i < count; text += lengths[i++]) {
		uint32_t status = shoshi_bibliography_add(list, text, lengths[i], SHOSHI_CONFIDENCE);
		if (status != SHOSHI_OK && status != SHOSHI_ERROR_ENCODING && status != SHOSHI_ERROR_LIMIT) return status;
	}
	return SHOSHI_OK;
}
*/
import "C"

import (
	"strings"
	"unsafe"
)

// A Format is a kind of document to export.
type Format uint32

// The formats.
const (
	JSONL    Format = C.SHOSHI_FORMAT_JSONL
	CSL      Format = C.SHOSHI_FORMAT_CSL
	BibTeX   Format = C.SHOSHI_FORMAT_BIBTEX
	BibLaTeX Format = C.SHOSHI_FORMAT_BIBLATEX
	RIS      Format = C.SHOSHI_FORMAT_RIS
	TEI      Format = C.SHOSHI_FORMAT_TEI
	JATS     Format = C.SHOSHI_FORMAT_JATS
	CSV      Format = C.SHOSHI_FORMAT_CSV
)

// Plain says what plain text is. It is the only kind of file whose content does not say.
type Plain uint32

// Plain text is pages on which to find references, or has a reference a line.
const (
	AsPages Plain = 0
	AsLines Plain = C.SHOSHI_LINES
)

// A Bibliography is a list of references with their records, to read, link and export.
type Bibliography struct {
	handle *handle[*C.shoshi_bibliography]
}

// NewBibliography makes a bibliography and adds the texts to it.
func (m *Model) NewBibliography(texts ...string) (*Bibliography, error) {
	var list *C.shoshi_bibliography
	err := m.handle.shared(func(p *pool) error { return failure(C.shoshi_bibliography_new(p.model, &list), nil) })
	if err != nil {
		return nil, err
	}
	created := &Bibliography{newHandle(list, func(list *C.shoshi_bibliography) { C.shoshi_bibliography_free(list) })}
	if err := created.Add(texts...); err != nil {
		created.Close()
		return nil, err
	}
	return created, nil
}

// Close frees the bibliography.
func (b *Bibliography) Close() error { return b.handle.close() }

func listFailure(list *C.shoshi_bibliography, status C.uint32_t) error {
	if status == C.SHOSHI_OK {
		return nil
	}
	return failure(status, C.shoshi_bibliography_error(list))
}

// Add parses references and appends them, completing "ibid." from those before. A refused one has its Refusal set.
func (b *Bibliography) Add(texts ...string) error {
	// The extra one leaves an item to point to when there is no text.
	lengths := make([]C.size_t, len(texts)+1)
	for i, text := range texts {
		lengths[i] = C.size_t(len(text))
	}
	joined := strings.Join(texts, "")
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return listFailure(list, C.add_all(list, data(joined), &lengths[0], C.size_t(len(texts))))
	})
}

// Read appends the references of a document, such as a PDF, or the records of an export, known by its content.
// If the content is broken, those before the fault stay.
func (b *Bibliography) Read(content []byte, plain Plain) error {
	var first unsafe.Pointer
	if len(content) > 0 {
		first = unsafe.Pointer(&content[0])
	}
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return listFailure(list, C.shoshi_bibliography_read(list, first, C.size_t(len(content)), plain.flags()))
	})
}

// ReadFile is Read for a file, which its references then name.
func (b *Bibliography) ReadFile(path string, plain Plain) error {
	if err := checkPaths(path); err != nil {
		return err
	}
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return listFailure(list, C.shoshi_bibliography_read_file(list, data(path+"\x00"), plain.flags()))
	})
}

// SetEncoding names the encoding of the text that is read from now on, by its WHATWG label, such as "shift_jis".
func (b *Bibliography) SetEncoding(label string) error {
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return listFailure(list, C.shoshi_bibliography_set_encoding(list, data(label+"\x00")))
	})
}

func (p Plain) flags() C.uint32_t { return C.uint32_t(p) | C.SHOSHI_CONFIDENCE }

// Dedupe gives the references to one work the same Cluster.
func (b *Bibliography) Dedupe() error { return b.dedupe(0) }

// Unique is Dedupe, and then leaves one reference for each work.
func (b *Bibliography) Unique() error { return b.dedupe(C.SHOSHI_UNIQUE) }

func (b *Bibliography) dedupe(flags C.uint32_t) error {
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return listFailure(list, C.shoshi_bibliography_dedupe(list, flags))
	})
}

// Link sets each reference's Match to the work that it cites, if one scores threshold or more.
func (b *Bibliography) Link(index *Index, threshold float32) error {
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return index.handle.shared(func(index *C.shoshi_index) error {
			return listFailure(list, C.shoshi_bibliography_link(list, index, C.float(threshold)))
		})
	})
}

// References returns a copy of the references.
func (b *Bibliography) References() (references []Reference, err error) {
	err = b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		references = make([]Reference, C.shoshi_bibliography_count(list))
		var source *C.shoshi_reference
		for i := range references {
			if err := listFailure(list, C.shoshi_bibliography_get(list, C.size_t(i), &source)); err != nil {
				return err
			}
			references[i] = newReference(source)
		}
		return nil
	})
	return references, err
}

// Export returns one document with the printed values.
func (b *Bibliography) Export(format Format) (string, error) { return b.export(format, 0) }

// ExportCorrected is Export, with each match's record in place of the printed one.
func (b *Bibliography) ExportCorrected(format Format) (string, error) {
	return b.export(format, C.SHOSHI_CORRECTED)
}

func (b *Bibliography) export(format Format, flags C.uint32_t) (document string, err error) {
	err = b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		var text *C.char
		var length C.size_t
		status := C.shoshi_bibliography_export(list, C.uint32_t(format), flags, &text, &length)
		document = string(unsafe.Slice((*byte)(unsafe.Pointer(text)), length))
		return listFailure(list, status)
	})
	return document, err
}

// Clear drops all the references, to start another list.
func (b *Bibliography) Clear() error {
	return b.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return listFailure(list, C.shoshi_bibliography_clear(list))
	})
}
