// Package shoshi turns printed bibliographic references, in many scripts, into linked records.
//
// Everything in it is safe to use from many goroutines. A [Model] and an [Index] serve them in parallel; calls on one
// [Bibliography] or [Extractor] take turns. Results are plain Go values, and offsets count bytes, as Go's strings do.
package shoshi

/*
#cgo pkg-config: shoshi
#include <shoshi.h>

#ifndef SHOSHI_VERSION_MAJOR
#error "The installed Shoshi is older than this package. Install the library from the same release."
#endif
*/
import "C"

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"sync"
	"unsafe"
)

// ErrClosed is the error of any call on something that has been closed.
var ErrClosed = errors.New("shoshi: use after Close")

// A Status is a kind of failure. Test for one with [errors.Is].
type Status uint32

// The SHOSHI_ERROR_ values of shoshi.h.
const (
	ErrArgument   Status = C.SHOSHI_ERROR_ARGUMENT
	ErrEncoding   Status = C.SHOSHI_ERROR_ENCODING
	ErrLimit      Status = C.SHOSHI_ERROR_LIMIT
	ErrNotFound   Status = C.SHOSHI_ERROR_NOT_FOUND
	ErrIO         Status = C.SHOSHI_ERROR_IO
	ErrForeign    Status = C.SHOSHI_ERROR_FOREIGN
	ErrTruncated  Status = C.SHOSHI_ERROR_TRUNCATED
	ErrDamaged    Status = C.SHOSHI_ERROR_DAMAGED
	ErrNewer      Status = C.SHOSHI_ERROR_NEWER
	ErrDictionary Status = C.SHOSHI_ERROR_DICTIONARY
	ErrInvalid    Status = C.SHOSHI_ERROR_INVALID
	ErrMemory     Status = C.SHOSHI_ERROR_MEMORY
	ErrInternal   Status = C.SHOSHI_ERROR_INTERNAL
)

func (s Status) Error() string { return C.GoString(C.shoshi_status_message(C.uint32_t(s))) }

// Is makes ErrNotFound match [fs.ErrNotExist].
func (s Status) Is(target error) bool { return s == ErrNotFound && target == fs.ErrNotExist }

// An Error is a failure with the message that names its cause.
type Error struct {
	Status  Status
	Message string
}

func (e *Error) Error() string { return "shoshi: " + e.Message }

// Unwrap returns the status.
func (e *Error) Unwrap() error { return e.Status }

// Version returns the version of the C library.
func Version() string { return C.GoString(C.shoshi_version()) }

// failure copies a message from C. Without one, it takes the status's own.
func failure(status C.uint32_t, message *C.char) error {
	if status == C.SHOSHI_OK {
		return nil
	}
	if message == nil {
		return &Error{Status(status), Status(status).Error()}
	}
	return &Error{Status(status), C.GoString(message)}
}

// Options says how a file is opened.
type Options struct {
	// Copy reads the file into memory. Otherwise it is mapped, and must be replaced only by renaming.
	Copy bool
	// Dictionary is the path of a model's dictionary, if that is neither inside it nor the default one.
	Dictionary string
}

// open calls a C function that opens files. An empty second path is passed as NULL.
func open(path string, options Options, call func(path, dictionary *C.char, flags C.uint32_t, message []C.char) C.uint32_t) error {
	if err := checkPaths(path, options.Dictionary); err != nil {
		return err
	}
	var dictionary *C.char
	if options.Dictionary != "" {
		dictionary = data(options.Dictionary + "\x00")
	}
	message := make([]C.char, 4096)
	return failure(call(data(path+"\x00"), dictionary, flag(options.Copy, C.SHOSHI_COPY), message), &message[0])
}

func checkPaths(paths ...string) error {
	if strings.ContainsRune(strings.Join(paths, ""), 0) {
		return fmt.Errorf("shoshi: a path holds a NUL: %w", ErrArgument)
	}
	return nil
}

func flag(wanted bool, bit C.uint32_t) C.uint32_t {
	if wanted {
		return bit
	}
	return 0
}

// data lends a string's bytes to C, which only reads them. It is unsafe.StringData, which Go 1.19 lacks.
func data(text string) *C.char { return *(**C.char)(unsafe.Pointer(&text)) }

// A handle guards a C pointer until it is closed. T is the pointer's type: Go takes no opaque C type as an argument.
type handle[T any] struct {
	mutex   sync.RWMutex
	pointer T
	// free is nil once it has been called.
	free func(T)
}

func newHandle[T any](pointer T, free func(T)) *handle[T] {
	created := &handle[T]{pointer: pointer, free: free}
	runtime.SetFinalizer(created, (*handle[T]).close)
	return created
}

// shared runs a call that others may run at the same time.
func (h *handle[T]) shared(call func(T) error) error {
	if h == nil {
		return ErrClosed
	}
	h.mutex.RLock()
	defer h.mutex.RUnlock()
	if h.free == nil {
		return ErrClosed
	}
	return call(h.pointer)
}

// exclusive runs a call that needs the pointer to itself.
func (h *handle[T]) exclusive(call func(T) error) error {
	if h == nil {
		return ErrClosed
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.free == nil {
		return ErrClosed
	}
	return call(h.pointer)
}

// close waits for the calls under way. Closing again does nothing.
func (h *handle[T]) close() error {
	_ = h.exclusive(func(pointer T) error {
		h.free(pointer)
		h.free = nil
		return nil
	})
	return nil
}
