package shoshi

// #include <shoshi.h>
import "C"

import (
	"runtime"
	"unsafe"
)

// batchSize is the references to a C call: enough to hide its cost, and few enough to stay in the cache.
const batchSize = 256

// A Model parses references, for any number of goroutines at once.
type Model struct{ handle *handle[*pool] }

// A pool is a C model with its idle parsers.
type pool struct {
	model *C.shoshi_model
	idle  chan *C.shoshi_parser
}

// A Parse holds the fields of one reference.
type Parse struct {
	// Spans are in the order of the text. There are none if it is no reference.
	Spans []Span
	// Confidence is the probability that every field is right, or 0 where it was not asked for.
	Confidence float32
	// Err says why a reference in a batch was refused.
	Err error
}

// An Option changes a parse.
type Option uint32

// WithConfidence asks for confidences, for a little more time. It never changes the spans.
const WithConfidence Option = C.SHOSHI_CONFIDENCE

func flags(options []Option) (all C.uint32_t) {
	for _, option := range options {
		all |= C.uint32_t(option)
	}
	return all & C.SHOSHI_CONFIDENCE
}

// Default opens the model that is part of the library.
func Default() (*Model, error) {
	var model *C.shoshi_model
	err := failure(C.shoshi_model_default(&model), nil)
	return newModel(model, err)
}

// Open opens a model file.
func Open(path string, options Options) (*Model, error) {
	var model *C.shoshi_model
	err := open(path, options, func(path, dictionary *C.char, flags C.uint32_t, message []C.char) C.uint32_t {
		return C.shoshi_model_open_with(path, dictionary, flags, &model, &message[0], C.size_t(len(message)))
	})
	return newModel(model, err)
}

// WithLists makes a model that parses as m does, and finds references on pages with a file from `shoshi train-lists`.
func (m *Model) WithLists(path string) (*Model, error) {
	var model *C.shoshi_model
	err := m.handle.shared(func(p *pool) error {
		return open(path, Options{}, func(path, _ *C.char, _ C.uint32_t, message []C.char) C.uint32_t {
			return C.shoshi_model_with_lists(p.model, path, &model, &message[0], C.size_t(len(message)))
		})
	})
	return newModel(model, err)
}

func newModel(model *C.shoshi_model, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return &Model{newHandle(&pool{model, make(chan *C.shoshi_parser, 2*runtime.NumCPU())}, (*pool).free)}, nil
}

func (p *pool) free() {
	close(p.idle)
	for parser := range p.idle {
		C.shoshi_parser_free(parser)
	}
	C.shoshi_model_free(p.model)
}

// Close frees the model once the calls under way have ended. What was made from it stays usable.
func (m *Model) Close() error { return m.handle.close() }

func (m *Model) withParser(call func(*C.shoshi_parser) error) error {
	return m.handle.shared(func(p *pool) error {
		parser, err := p.take()
		if err != nil {
			return err
		}
		err = call(parser)
		select {
		case p.idle <- parser:
		default:
			C.shoshi_parser_free(parser)
		}
		return err
	})
}

func (p *pool) take() (*C.shoshi_parser, error) {
	select {
	case parser := <-p.idle:
		return parser, nil
	default:
		var parser *C.shoshi_parser
		err := failure(C.shoshi_parser_new(p.model, &parser), nil)
		return parser, err
	}
}

// Parse finds the fields of one reference.
func (m *Model) Parse(text string, options ...Option) (parse Parse, err error) {
	err = m.withParser(func(parser *C.shoshi_parser) error {
		parse = parseOne(parser, text, flags(options))
		return parse.Err
	})
	return parse, err
}

func parseOne(parser *C.shoshi_parser, text string, flags C.uint32_t) Parse {
	var spans *C.shoshi_span
	var count C.size_t
	if status := C.shoshi_parser_parse(parser, data(text), C.size_t(len(text)), flags, &spans, &count); status != 0 {
		return Parse{Err: failure(status, C.shoshi_parser_error(parser))}
	}
	parse := Parse{Spans: fill(make([]Span, count), unsafe.Slice(spans, count), text)}
	if flags != 0 {
		parse.Confidence = float32(C.shoshi_parser_confidence(parser))
	}
	return parse
}

// ParseBatch parses many references at nearly the speed of C. One that is refused has its Err set.
func (m *Model) ParseBatch(texts []string, options ...Option) ([]Parse, error) {
	parses := make([]Parse, len(texts))
	err := m.withParser(func(parser *C.shoshi_parser) error {
		work := batch{parser: parser, flags: flags(options)}
		for start := 0; start < len(texts); start += batchSize {
			end := start + batchSize
			if end > len(texts) {
				end = len(texts)
			}
			if err := work.parse(texts[start:end], parses[start:end]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return parses, nil
}

type batch struct {
	parser  *C.shoshi_parser
	flags   C.uint32_t
	joined  []byte
	lengths []C.uint32_t
}

func (b *batch) parse(texts []string, parses []Parse) error {
	b.joined, b.lengths = b.joined[:0], b.lengths[:0]
	for _, text := range texts {
		// One byte over the limit is refused just the same.
		if len(text) > C.SHOSHI_DEFAULT_LIMIT {
			text = text[:C.SHOSHI_DEFAULT_LIMIT+1]
		}
		b.joined, b.lengths = append(b.joined, text...), append(b.lengths, C.uint32_t(len(text)))
	}
	// Blank references alone would leave no byte to point to.
	b.joined = append(b.joined, 0)

	var results *C.shoshi_result
	var found *C.shoshi_span
	var count C.size_t
	joined, lengths := unsafe.Pointer(&b.joined[0]), &b.lengths[0]
	status := C.shoshi_parser_parse_batch(b.parser, joined, lengths, C.size_t(len(texts)), b.flags, &results, &found, &count)
	if status != C.SHOSHI_OK {
		return failure(status, C.shoshi_parser_error(b.parser))
	}

	spans := make([]Span, count)
	var refused []int
	for i, result := range unsafe.Slice(results, len(texts)) {
		first, end := result.first_span, result.first_span+result.span_count
		parses[i].Spans = fill(spans[first:end:end], unsafe.Slice(found, count)[first:end], texts[i])
		parses[i].Confidence = float32(result.confidence)
		if result.status != C.SHOSHI_OK {
			refused = append(refused, i)
		}
	}
	// A batch gives only a status, and parsing alone gives the message.
	for _, i := range refused {
		parses[i] = parseOne(b.parser, texts[i], b.flags)
	}
	return nil
}
