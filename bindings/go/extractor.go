package shoshi

// #include <shoshi.h>
import "C"

import "unsafe"

// An Extractor finds the reference lists in documents, read whole or fed in reading order.
type Extractor struct{ handle *handle[*C.shoshi_extractor] }

type extractor = *C.shoshi_extractor

// NewExtractor makes an extractor whose references the model parses.
func (m *Model) NewExtractor() (*Extractor, error) {
	var created extractor
	err := m.handle.shared(func(p *pool) error { return failure(C.shoshi_extractor_new(p.model, &created), nil) })
	if err != nil {
		return nil, err
	}
	return &Extractor{newHandle(created, func(x extractor) { C.shoshi_extractor_free(x) })}, nil
}

// Close frees the extractor, with any references that were not taken.
func (e *Extractor) Close() error { return e.handle.close() }

func (e *Extractor) call(call func(extractor) C.uint32_t) error {
	return e.handle.exclusive(func(x extractor) error {
		if status := call(x); status != C.SHOSHI_OK {
			return failure(status, C.shoshi_extractor_error(x))
		}
		return nil
	})
}

func (b *Box) c() *C.shoshi_box {
	if b == nil {
		return nil
	}
	return &C.shoshi_box{C.float(b.Left), C.float(b.Top), C.float(b.Right), C.float(b.Bottom)}
}

// AddDocument reads and finishes a whole document of any kind that [Bibliography.Read] takes.
func (e *Extractor) AddDocument(document string) error {
	return e.call(func(x extractor) C.uint32_t {
		bytes := data(document)
		return C.shoshi_extractor_read(x, unsafe.Pointer(bytes), C.size_t(len(document)))
	})
}

// AddLine adds a line. The box may be nil.
func (e *Extractor) AddLine(text string, box *Box) error {
	return e.call(func(x extractor) C.uint32_t {
		return C.shoshi_extractor_add_line(x, data(text), C.size_t(len(text)), box.c())
	})
}

// AddWord adds a word to the current line. The box may be nil.
func (e *Extractor) AddWord(text string, box *Box) error {
	return e.call(func(x extractor) C.uint32_t {
		return C.shoshi_extractor_add_word(x, data(text), C.size_t(len(text)), box.c())
	})
}

// EndLine ends a line of words.
func (e *Extractor) EndLine() error {
	return e.call(func(x extractor) C.uint32_t { return C.shoshi_extractor_end_line(x) })
}

// EndPage ends a page.
func (e *Extractor) EndPage() error {
	return e.call(func(x extractor) C.uint32_t { return C.shoshi_extractor_end_page(x) })
}

// Finish ends the document, so that its last references can be taken.
func (e *Extractor) Finish() error {
	return e.call(func(x extractor) C.uint32_t { return C.shoshi_extractor_finish(x) })
}

// Take moves the references that are complete so far to the end of a bibliography.
func (e *Extractor) Take(into *Bibliography) error {
	return into.handle.exclusive(func(list *C.shoshi_bibliography) error {
		return e.call(func(x extractor) C.uint32_t { return C.shoshi_extractor_take(x, list) })
	})
}
