package shoshi

/*
#include <stdlib.h>
#include <shoshi.h>
*/
import "C"

import "unsafe"

// DefaultThreshold is the least score of a match that the command accepts.
const DefaultThreshold = C.SHOSHI_DEFAULT_THRESHOLD

// An Index is a catalogue that [BuildIndex] or `shoshi index` prepared.
type Index struct{ handle *handle[*C.shoshi_index] }

// OpenIndex opens an index file.
func OpenIndex(path string, options Options) (*Index, error) {
	var index *C.shoshi_index
	err := open(path, options, func(path, _ *C.char, flags C.uint32_t, message []C.char) C.uint32_t {
		return C.shoshi_index_open(path, flags, &index, &message[0], C.size_t(len(message)))
	})
	if err != nil {
		return nil, err
	}
	return &Index{newHandle(index, func(index *C.shoshi_index) { C.shoshi_index_free(index) })}, nil
}

// Close frees the index once the calls under way have ended.
func (i *Index) Close() error { return i.handle.close() }

// Skipped tells of the records that could not be read, and were left out of an index.
type Skipped struct {
	Records int
	// First says where the first is, and what is wrong with it.
	First string
}

// BuildIndex indexes files of records, of any kind that `shoshi index` takes, and writes the index to path.
func BuildIndex(catalogues []string, path string) (skipped Skipped, err error) {
	if err := checkPaths(catalogues...); err != nil {
		return skipped, err
	}
	// C may be lent no pointers to Go's memory inside an array. The extra one leaves an item to point to.
	names := make([]*C.char, len(catalogues)+1)
	for i, catalogue := range catalogues {
		names[i] = C.CString(catalogue)
		defer C.free(unsafe.Pointer(names[i]))
	}
	err = open(path, Options{}, func(path, _ *C.char, _ C.uint32_t, message []C.char) C.uint32_t {
		var count C.size_t
		status := C.shoshi_index_build(&names[0], C.size_t(len(catalogues)), path, &count, &message[0], C.size_t(len(message)))
		if count > 0 {
			skipped = Skipped{int(count), str(&message[0])}
		}
		return status
	})
	return skipped, err
}
