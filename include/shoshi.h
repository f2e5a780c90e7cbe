/*
 * Shoshi turns printed bibliographic references, Japanese and Western, into linked records.
 * Generated from src/capi by `make header`. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Conventions
 *   - A call that can fail returns a status: SHOSHI_OK, which is 0, or an error. On an error its
 *     results are NULL or 0, and its handle stays usable.
 *   - A null pointer gives SHOSHI_ERROR_NULL, unless the call allows it or its length is 0.
 *   - Text is a pointer and a length, in UTF-8 unless a flag says otherwise. Paths end in NUL.
 *     The library keeps no pointer to either after the call.
 *   - A handle keeps the message of its latest call. A call that opens a file has no handle yet:
 *     it writes the message to `message`, which may be NULL, cut to fit and ended by NUL.
 *   - The library starts no thread, prints nothing and keeps no global state.
 */

#ifndef SHOSHI_H
#define SHOSHI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ====================================================================================================================
 * Status codes and the version
 */

// The call succeeded.
#define SHOSHI_OK 0

// A required pointer is null.
#define SHOSHI_ERROR_NULL 1

// A flag, index or other argument is out of range.
#define SHOSHI_ERROR_ARGUMENT 2

// The text is not valid in its encoding.
#define SHOSHI_ERROR_ENCODING 3

// The input passes a stated limit.
#define SHOSHI_ERROR_LIMIT 4

// The file does not exist.
#define SHOSHI_ERROR_NOT_FOUND 5

// The file exists, but cannot be read.
#define SHOSHI_ERROR_IO 6

// The file is of another kind.
#define SHOSHI_ERROR_FOREIGN 7

// The file was cut short.
#define SHOSHI_ERROR_TRUNCATED 8

// The file's contents contradict each other.
#define SHOSHI_ERROR_DAMAGED 9

// The file was written by a later release.
#define SHOSHI_ERROR_NEWER 10

// The model was trained with another dictionary.
#define SHOSHI_ERROR_DICTIONARY 11

// The input is malformed.
#define SHOSHI_ERROR_INVALID 12

// There is not enough memory.
#define SHOSHI_ERROR_MEMORY 13

// A bug in Shoshi stopped the call. The handle can still be freed.
#define SHOSHI_ERROR_INTERNAL 14

// What a status means, in English. The string is static. Any thread.
const char *shoshi_status_message(uint32_t status);

// The library's version, such as "0.1.0". The string is static. Any thread.
const char *shoshi_version(void);

/* ====================================================================================================================
 * Spans and their labels
 */

// The list's own number or key: `12` in `[12]`.
#define SHOSHI_LABEL_MARKER 0

// One author, a person or a body.
#define SHOSHI_LABEL_AUTHOR 1

// One editor.
#define SHOSHI_LABEL_EDITOR 2

// One translator.
#define SHOSHI_LABEL_TRANSLATOR 3

// The cited work, with its subtitle.
#define SHOSHI_LABEL_TITLE 4

// A periodical or a numbered report series.
#define SHOSHI_LABEL_JOURNAL 5

// A meeting or its proceedings.
#define SHOSHI_LABEL_CONFERENCE 6

// The book or web site that contains the cited work.
#define SHOSHI_LABEL_BOOKTITLE 7

// A book series.
#define SHOSHI_LABEL_SERIES 8

// The volume's number.
#define SHOSHI_LABEL_VOLUME 9

// The issue's number, or a supplement.
#define SHOSHI_LABEL_ISSUE 10

// A page, a range, a count of pages or an article number.
#define SHOSHI_LABEL_PAGES 11

// The year of publication, with its era or letter.
#define SHOSHI_LABEL_YEAR 12

// The month or season of publication.
#define SHOSHI_LABEL_MONTH 13

// The day of publication.
#define SHOSHI_LABEL_DAY 14

// Who published the work.
#define SHOSHI_LABEL_PUBLISHER 15

// The university or laboratory behind a thesis or report.
#define SHOSHI_LABEL_INSTITUTION 16

// The place of publication or of a meeting.
#define SHOSHI_LABEL_LOCATION 17

// The edition: `2nd`, `第3版`.
#define SHOSHI_LABEL_EDITION 18

// The kind of work: `PhD thesis`, `修士論文`.
#define SHOSHI_LABEL_GENRE 19

// The DOI, from `10.` on.
#define SHOSHI_LABEL_DOI 20

// Any other address.
#define SHOSHI_LABEL_URL 21

// An ISBN, ISSN, PMID, arXiv, patent, report or talk number.
#define SHOSHI_LABEL_IDENTIFIER 22

// The rest: access dates, `in press`, `査読あり`.
#define SHOSHI_LABEL_NOTE 23

// One field of a reference, without its enclosing punctuation and cue words.
typedef struct {
    // A `SHOSHI_LABEL_` value. Later releases may add some.
    uint32_t label;
    // The offset of its first code unit in the caller's text: a byte, for UTF-8.
    uint32_t start;
    // The offset just past its last code unit.
    uint32_t end;
    // The probability that the field is right, or 0 without `SHOSHI_CONFIDENCE`.
    float confidence;
} shoshi_span;

// A label's name, such as "author", or NULL past the last label. The string is static. Any thread.
const char *shoshi_label_name(uint32_t label);

/* ====================================================================================================================
 * Models
 *
 * A model is immutable: any number of threads may use one at once. Whatever is made from it keeps it alive, so
 * handles may be freed in any order.
 */

// Flag for opening: take a private copy, in place of mapping the file or borrowing the memory.
#define SHOSHI_COPY 8

// A trained model with its dictionary.
typedef struct shoshi_model shoshi_model;

// Opens the default model, which is part of the library. Free it with `shoshi_model_free`. Any thread.
uint32_t shoshi_model_default(shoshi_model **out);

// Maps a model file, so that processes share its memory. Free it with `shoshi_model_free`. Any thread.
//
// With a NULL `dictionary_path` the model uses its own dictionary, or else the default one. While a file is mapped,
// replace it only by renaming: writing over it can kill the process. `SHOSHI_COPY` has no such rule.
uint32_t shoshi_model_open(const char *model_path, const char *dictionary_path, shoshi_model **out);

// `shoshi_model_open`, with `flags` (0 or `SHOSHI_COPY`) and a `message` that names the cause of a failure.
uint32_t shoshi_model_open_with(const char *model_path,
                                const char *dictionary_path,
                                uint32_t flags,
                                shoshi_model **out,
                                char *message,
                                size_t message_capacity);

// Opens a model from memory of any alignment, such as flash. Free it with `shoshi_model_free`. Any thread.
//
// `dictionary` may be NULL, as in `shoshi_model_open`. Without `SHOSHI_COPY` in `flags` the memory is read in place:
// keep it unchanged until the model and everything made from it are freed.
uint32_t shoshi_model_from_memory(const void *model,
                                  size_t model_length,
                                  const void *dictionary,
                                  size_t dictionary_length,
                                  uint32_t flags,
                                  shoshi_model **out,
                                  char *message,
                                  size_t message_capacity);

// Frees the handle; NULL is ignored. No other call may be using it.
void shoshi_model_free(shoshi_model *model);

/* ====================================================================================================================
 * Parsers
 *
 * A parser serves one thread at a time, and may move between threads. It owns the results that it gives, which
 * last until its next parse or until it is freed. Parsing one reference allocates nothing.
 */

// Flag for parsing: work out confidences, at about twice the time. It never changes the spans.
#define SHOSHI_CONFIDENCE 1

// The longest reference that `shoshi_parser_new` allows, in bytes of UTF-8.
#define SHOSHI_DEFAULT_LIMIT 16384

// Turns references into spans.
typedef struct shoshi_parser shoshi_parser;

// Makes a parser. Free it with `shoshi_parser_free`. Any thread.
uint32_t shoshi_parser_new(const shoshi_model *model, shoshi_parser **out);

// `shoshi_parser_new`, for references of up to `limit` bytes of UTF-8. The parser's memory grows with the limit.
uint32_t shoshi_parser_with_limit(const shoshi_model *model, size_t limit, shoshi_parser **out);

// Finds the fields of one reference in UTF-8, in the order of the text. `flags` is 0 or `SHOSHI_CONFIDENCE`.
//
// Text that is blank, or no reference, gives no spans and is a success. The parser owns `*spans`.
uint32_t shoshi_parser_parse(shoshi_parser *parser,
                             const char *text,
                             size_t length,
                             uint32_t flags,
                             const shoshi_span **spans,
                             size_t *count);

// The probability that every field of the latest reference is right, or 0 without `SHOSHI_CONFIDENCE`.
float shoshi_parser_confidence(const shoshi_parser *parser);

// Why the latest parse failed, or "". The parser owns the string.
const char *shoshi_parser_error(const shoshi_parser *parser);

// Frees the parser and its results; NULL is ignored.
void shoshi_parser_free(shoshi_parser *parser);

/* ====================================================================================================================
 * Other encodings, and batches
 *
 * Lengths and offsets always count the code units of the text that was passed. In "𠮷田, 2011" the year starts at 9
 * in UTF-8, at 5 in UTF-16 and at 4 in UTF-32. These calls follow the rules of parsers, above.
 */

// Flag: the text is an array of `uint16_t`, in UTF-16.
#define SHOSHI_UTF16 2

// Flag: the text is an array of `uint32_t`, one for each character.
#define SHOSHI_UTF32 4

// What became of one reference in a batch.
typedef struct {
    // `SHOSHI_OK`, or why this reference was refused.
    uint32_t status;
    // The index of its first span among those of the batch.
    uint32_t first_span;
    // The number of its spans. Their offsets count from its own start.
    uint32_t span_count;
    // The probability that every field is right, or 0 without `SHOSHI_CONFIDENCE`.
    float confidence;
} shoshi_result;

// `shoshi_parser_parse` for UTF-16, as Java, JavaScript and Windows hold it.
uint32_t shoshi_parser_parse_utf16(shoshi_parser *parser,
                                   const uint16_t *text,
                                   size_t length,
                                   uint32_t flags,
                                   const shoshi_span **spans,
                                   size_t *count);

// Parses `count` references in one call, for languages whose calls into C are slow.
//
// `text` holds them end to end, and `lengths` says how long each is. `flags` may hold `SHOSHI_CONFIDENCE`, and
// `SHOSHI_UTF16` or `SHOSHI_UTF32`. `*results` gets `count` items, and `*spans` gets `*span_count`; the parser owns
// both, and grows to hold them. A refused reference fails only its own result. A batch holds under 2^32 code units.
uint32_t shoshi_parser_parse_batch(shoshi_parser *parser,
                                   const void *text,
                                   const uint32_t *lengths,
                                   size_t count,
                                   uint32_t flags,
                                   const shoshi_result **results,
                                   const shoshi_span **spans,
                                   size_t *span_count);

/* ====================================================================================================================
 * Firmware
 *
 * The firmware build needs no operating system and no C library. It has this call, `shoshi_model_from_memory`, the
 * parsers' section and the calls that give static strings. Define SHOSHI_FIRMWARE before including this header.
 */

#ifdef SHOSHI_FIRMWARE
// Hands over the memory in which every model and parser will live. Call it once, before any other call.
//
// The memory must last as long as the program. Make and free handles from one task; parsing never touches the heap.
uint32_t shoshi_heap_init(void *memory, size_t size);
#endif

#ifdef __cplusplus
}
#endif

#endif
