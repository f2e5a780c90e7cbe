/*
 * Shoshi turns printed bibliographic references, in many scripts, into linked records.
 * Generated from crates/capi by `make header`. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Conventions
 *   - A call that can fail returns a status: SHOSHI_OK, which is 0, or an error. On an error its
 *     results are NULL or 0, and its handle stays usable.
 *   - A null pointer gives SHOSHI_ERROR_NULL, unless the call allows it or its length is 0.
 *   - Text is a pointer and a length, in UTF-8 unless a flag says otherwise. Paths end in NUL,
 *     and are UTF-8 on Windows. The library keeps no pointer to either after the call.
 *   - A handle keeps the message of its latest call. A call that opens a file has no handle yet:
 *     it writes the message to `message`, which may be NULL, cut to fit and ended by NUL.
 *   - The library starts no thread, prints nothing and keeps no global state.
 */

#ifndef SHOSHI_H
#define SHOSHI_H

#include <stddef.h>
#include <stdint.h>
#ifndef SHOSHI_FIRMWARE
#include <stdio.h>
#endif

// The version of this header. `shoshi_version` gives that of the library.
#define SHOSHI_VERSION_MAJOR 0
#define SHOSHI_VERSION_MINOR 1
#define SHOSHI_VERSION_PATCH 0
#define SHOSHI_VERSION_STRING "0.1.0"

// Whether this header is of that version or a later one, for `#if`.
#define SHOSHI_VERSION_AT_LEAST(major, minor, patch) \
    (SHOSHI_VERSION_MAJOR * 1000000 + SHOSHI_VERSION_MINOR * 1000 + SHOSHI_VERSION_PATCH >= \
     (major) * 1000000 + (minor) * 1000 + (patch))

// On Windows, define SHOSHI_STATIC to link the static library.
#if defined(_WIN32) && !defined(SHOSHI_STATIC)
#define SHOSHI_API __declspec(dllimport)
#else
#define SHOSHI_API
#endif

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
SHOSHI_API const char *shoshi_status_message(uint32_t status);

// The library's version, such as "0.1.0". The string is static. Any thread.
SHOSHI_API const char *shoshi_version(void);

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

// An ISBN, ISSN or PMID, or an arXiv, patent, report, talk, docket, statute or standard number.
#define SHOSHI_LABEL_IDENTIFIER 22

// The rest, such as `in press`.
#define SHOSHI_LABEL_NOTE 23

// The date of access, without its cue words.
#define SHOSHI_LABEL_ACCESSED 24

// The court that decided a case.
#define SHOSHI_LABEL_COURT 25

// The section of a statute, a standard or a newspaper.
#define SHOSHI_LABEL_SECTION 26

// The version of a program or a data set.
#define SHOSHI_LABEL_VERSION 27

// The archive or library that holds an item.
#define SHOSHI_LABEL_ARCHIVE 28

// Where an item lies in its archive: collection, box and folder.
#define SHOSHI_LABEL_SHELFMARK 29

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
SHOSHI_API const char *shoshi_label_name(uint32_t label);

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
SHOSHI_API uint32_t shoshi_model_default(shoshi_model **out);

// Maps a model file, so that processes share its memory. Free it with `shoshi_model_free`. Any thread.
//
// With a NULL `dictionary_path` the model uses its own dictionary, or else the default one. While a file is mapped,
// replace it only by renaming: writing over it can kill the process. `SHOSHI_COPY` has no such rule.
SHOSHI_API uint32_t shoshi_model_open(const char *model_path, const char *dictionary_path, shoshi_model **out);

// `shoshi_model_open`, with `flags` (0 or `SHOSHI_COPY`) and a `message` that names the cause of a failure.
SHOSHI_API
uint32_t shoshi_model_open_with(const char *model_path,
                                const char *dictionary_path,
                                uint32_t flags,
                                shoshi_model **out,
                                char *message,
                                size_t message_capacity);

// Makes a model that parses as `model` does, and finds references on pages with a file from `shoshi train-lists`.
//
// The file is copied. Free the result with `shoshi_model_free`, apart from `model`. Any thread.
SHOSHI_API
uint32_t shoshi_model_with_lists(const shoshi_model *model,
                                 const char *path,
                                 shoshi_model **out,
                                 char *message,
                                 size_t message_capacity);

// Opens a model from memory of any alignment, such as flash. Free it with `shoshi_model_free`. Any thread.
//
// `dictionary` may be NULL, as in `shoshi_model_open`. Without `SHOSHI_COPY` in `flags` the memory is read in place:
// keep it unchanged until the model and everything made from it are freed.
SHOSHI_API
uint32_t shoshi_model_from_memory(const void *model,
                                  size_t model_length,
                                  const void *dictionary,
                                  size_t dictionary_length,
                                  uint32_t flags,
                                  shoshi_model **out,
                                  char *message,
                                  size_t message_capacity);

// Frees the handle; NULL is ignored. No other call may be using it.
SHOSHI_API void shoshi_model_free(shoshi_model *model);

/* ====================================================================================================================
 * Parsers
 *
 * A parser serves one thread at a time, and may move between threads. It owns the results that it gives, which
 * last until its next parse or until it is freed. Parsing one reference allocates nothing.
 */

// Flag for parsing: work out confidences, for a little more time. It never changes the spans.
#define SHOSHI_CONFIDENCE 1

// The longest reference that `shoshi_parser_new` allows, in bytes of UTF-8.
#define SHOSHI_DEFAULT_LIMIT 16384

// Turns references into spans.
typedef struct shoshi_parser shoshi_parser;

// Makes a parser. Free it with `shoshi_parser_free`. Any thread.
SHOSHI_API uint32_t shoshi_parser_new(const shoshi_model *model, shoshi_parser **out);

// `shoshi_parser_new`, for references of up to `limit` bytes of UTF-8. The parser's memory grows with the limit.
//
// `flags` is `SHOSHI_CONFIDENCE`, or 0 for a much smaller parser that refuses that flag when it parses.
SHOSHI_API
uint32_t shoshi_parser_with_limit(const shoshi_model *model,
                                  size_t limit,
                                  uint32_t flags,
                                  shoshi_parser **out);

// Finds the fields of one reference in UTF-8, in the order of the text. `flags` is 0 or `SHOSHI_CONFIDENCE`.
//
// Text that is blank, or no reference, gives no spans and is a success. The parser owns `*spans`.
SHOSHI_API
uint32_t shoshi_parser_parse(shoshi_parser *parser,
                             const char *text,
                             size_t length,
                             uint32_t flags,
                             const shoshi_span **spans,
                             size_t *count);

// The probability that every field of the latest reference is right, or 0 without `SHOSHI_CONFIDENCE`.
SHOSHI_API float shoshi_parser_confidence(const shoshi_parser *parser);

// Why the latest parse failed, or "". The parser owns the string.
SHOSHI_API const char *shoshi_parser_error(const shoshi_parser *parser);

// Frees the parser and its results; NULL is ignored.
SHOSHI_API void shoshi_parser_free(shoshi_parser *parser);

/* ====================================================================================================================
 * Firmware
 *
 * The firmware build needs no operating system and no C library. It has this call and those above, except that
 * models open only from memory, and `SHOSHI_CONFIDENCE` is refused. Define SHOSHI_FIRMWARE before this header.
 */

#ifdef SHOSHI_FIRMWARE

// Hands over the memory in which every model and parser will live. Call it once, before any other call.
//
// The memory must last as long as the program. Make and free handles from one task; parsing never touches the heap.
SHOSHI_API uint32_t shoshi_heap_init(void *memory, size_t size);

#else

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
SHOSHI_API
uint32_t shoshi_parser_parse_utf16(shoshi_parser *parser,
                                   const uint16_t *text,
                                   size_t length,
                                   uint32_t flags,
                                   const shoshi_span **spans,
                                   size_t *count);

// `shoshi_parser_parse` for UTF-32, whose offsets count characters.
SHOSHI_API
uint32_t shoshi_parser_parse_utf32(shoshi_parser *parser,
                                   const uint32_t *text,
                                   size_t length,
                                   uint32_t flags,
                                   const shoshi_span **spans,
                                   size_t *count);

// Parses `count` references in one call, for languages whose calls into C are slow.
//
// `text` holds them end to end, and `lengths` says how long each is. `flags` may hold `SHOSHI_CONFIDENCE`, and
// `SHOSHI_UTF16` or `SHOSHI_UTF32`. `*results` gets `count` items, and `*spans` gets `*span_count`; the parser owns
// both, and grows to hold them. A refused reference fails only its own result. A batch holds under 2^32 code units.
SHOSHI_API
uint32_t shoshi_parser_parse_batch(shoshi_parser *parser,
                                   const void *text,
                                   const uint32_t *lengths,
                                   size_t count,
                                   uint32_t flags,
                                   const shoshi_result **results,
                                   const shoshi_span **spans,
                                   size_t *span_count);

/* ====================================================================================================================
 * Records
 *
 * Strings are clean UTF-8 and end in NUL. One that the reference does not give is "", never NULL.
 */

// A person or a body. Either `family` or `literal` is set.
typedef struct {
    // The family name, without its particle.
    const char *family;
    // The given names or initials, as printed.
    const char *given;
    // The words in lower case before the family name: "van der".
    const char *particle;
    // "Jr.", "III".
    const char *suffix;
    // A body, or a name that cannot be split.
    const char *literal;
} shoshi_name;

// The people or bodies in one role.
typedef struct {
    // The names, in their printed order.
    const shoshi_name *items;
    // Their number.
    size_t count;
    // 1 if the reference leaves some out, as with "et al.".
    uint32_t et_al;
} shoshi_names;

// A Gregorian date. A part that was not printed is 0.
typedef struct {
    // The year.
    uint32_t year;
    // From 1 to 12.
    uint32_t month;
    // From 1 to 31.
    uint32_t day;
    // Spring to winter, from 1 to 4.
    uint32_t season;
} shoshi_date;

// What a reference says. Later releases may add members at its end.
typedef struct {
    // The type of work, as CSL names it: "article-journal", "paper-conference", "book".
    const char *kind;
    // The list's own number or key.
    const char *marker;
    // The title, with its subtitle.
    const char *title;
    // The journal, proceedings, book or web site that holds the work.
    const char *container;
    // The meeting, where it is named apart from the container.
    const char *event;
    // The book series.
    const char *series;
    // The volume.
    const char *volume;
    // The issue, or a supplement.
    const char *issue;
    // A page, an article number, or complete ranges: "1198-1204".
    const char *pages;
    // The number of pages.
    const char *page_count;
    // "a" from "2011a".
    const char *year_suffix;
    // The publisher.
    const char *publisher;
    // The university or laboratory behind a thesis or report.
    const char *institution;
    // The place of publication or of the meeting.
    const char *location;
    // The edition.
    const char *edition;
    // The printed kind of work: "PhD thesis".
    const char *genre;
    // The number of a report, patent, standard or talk.
    const char *number;
    // The DOI, from "10." on.
    const char *doi;
    // The address.
    const char *url;
    // The arXiv identifier.
    const char *arxiv;
    // The PubMed number.
    const char *pmid;
    // The PubMed Central identifier.
    const char *pmcid;
    // The ISBN.
    const char *isbn;
    // The ISSN.
    const char *issn;
    // Everything else that was read, parted by "; ".
    const char *note;
    // Who wrote the work.
    shoshi_names authors;
    // Who edited the work or its container.
    shoshi_names editors;
    // Who translated the work.
    shoshi_names translators;
    // The date of publication.
    shoshi_date issued;
    // The end of that date, where it is a range.
    shoshi_date issued_end;
    // The date of the first publication.
    shoshi_date original_date;
    // The day on which an address was visited.
    shoshi_date accessed;
    // The court that decided a case, or the body that issued a statute or a standard.
    const char *court;
    // The section of a statute, or of a newspaper.
    const char *section;
    // The version of software or of a data set.
    const char *version;
    // The archive that holds an item.
    const char *archive;
    // The item's place in it: a collection, box or shelf mark.
    const char *archive_location;
    // The language of the work, as a BCP 47 tag such as "ja".
    const char *language;
    // The title in a second language.
    const char *other_title;
    // The abstract, which only an export has.
    const char *summary;
    // The keywords, parted by "; ". Only an export has them.
    const char *keywords;
} shoshi_record;

/* ====================================================================================================================
 * References
 *
 * All that is known of one reference. A bibliography owns these structs and everything that they point to.
 */

// The `span` of a place that holds the reference as a whole.
#define SHOSHI_WHOLE 4294967295

// The `cluster` of a reference that has not been de-duplicated.
#define SHOSHI_NO_CLUSTER 4294967295

// A rectangle on a page, in any unit. The top is less than the bottom.
typedef struct {
    // The left edge.
    float left;
    // The upper edge.
    float top;
    // The right edge.
    float right;
    // The lower edge.
    float bottom;
} shoshi_box;

// The part of one line of a document that holds some of a reference or of a field.
typedef struct {
    // The index of the field's span, or `SHOSHI_WHOLE`.
    uint32_t span;
    // The page, from 0.
    uint32_t page;
    // The line, from 0 through the whole document.
    uint32_t line;
    // The offset of its first byte in that line. Words count as joined by one space.
    uint32_t start;
    // The offset just past its last byte.
    uint32_t end;
    // 1 if the document gave boxes.
    uint32_t has_box;
    // Its place on the page.
    shoshi_box box;
} shoshi_place;

// The work in a catalogue that a reference cites. Later releases may add members at its end.
typedef struct {
    // Its id in the catalogue.
    const char *id;
    // The catalogue's values.
    const shoshi_record *record;
    // The probability that it is the cited work.
    float score;
    // The fields that were printed otherwise: test `differences >> SHOSHI_LABEL_YEAR & 1`.
    uint32_t differences;
} shoshi_match;

// One reference. Later releases may add members at its end.
typedef struct {
    // Its text in UTF-8, followed by a NUL. It is empty for a record of an export.
    const char *text;
    // The bytes in `text`.
    size_t length;
    // Its fields, with offsets into `text`.
    const shoshi_span *spans;
    // Their number.
    size_t span_count;
    // Where an extractor found it and its fields: one place for each line that each touches.
    const shoshi_place *places;
    // Their number.
    size_t place_count;
    // The printed values, or NULL if the text is no reference.
    const shoshi_record *record;
    // The cited work, or NULL until linking finds it.
    const shoshi_match *match;
    // Why the text was refused, or NULL.
    const char *error;
    // The probability that every field is right, and that an extractor cut it out at the right lines.
    float confidence;
    // Which of a document's lists an extractor found it in, from 0.
    uint32_t list;
    // Its id in an export or a JSON line, or "".
    const char *id;
    // The file that it was read from, or "".
    const char *file;
    // The number or mark of the note that cites it, as printed, or "".
    const char *note_number;
    // The place that it cites, such as a page, or "". Records, linking and exports ignore it.
    const char *locator;
    // 1 for an "ibid." or a short citation in a note. Only JSONL and CSV write it, so that exports list a work once.
    uint32_t is_further_citation;
    // The number, from 0, that the references to one work share, or `SHOSHI_NO_CLUSTER`.
    uint32_t cluster;
    // Its line in an export or a list, from 1; else 0.
    uint64_t line;
} shoshi_reference;

/* ====================================================================================================================
 * Bibliographies
 *
 * A bibliography is a list of references with their records, to read, link, de-duplicate and export. It serves one
 * thread at a time, and may move between threads.
 */

// A JSON object a line, as the command prints it.
#define SHOSHI_FORMAT_JSONL 0

// An array of CSL-JSON items.
#define SHOSHI_FORMAT_CSL 1

// BibTeX.
#define SHOSHI_FORMAT_BIBTEX 2

// BibLaTeX.
#define SHOSHI_FORMAT_BIBLATEX 3

// RIS.
#define SHOSHI_FORMAT_RIS 4

// TEI, with a `biblStruct` for each reference.
#define SHOSHI_FORMAT_TEI 5

// A JATS `ref-list`.
#define SHOSHI_FORMAT_JATS 6

// A table with a header row.
#define SHOSHI_FORMAT_CSV 7

// Flag for exporting: where a reference has a match, write the catalogue's record in place of the printed one.
#define SHOSHI_CORRECTED 16

// Flag for reading: plain text has a reference a line, as it is or as the "text" of a JSON object.
#define SHOSHI_LINES 32

// Flag for de-duplicating: leave one reference for each work, as `shoshi dedupe --unique` does.
#define SHOSHI_UNIQUE 64

// A list of references.
typedef struct shoshi_bibliography shoshi_bibliography;

// Makes an empty bibliography. Free it with `shoshi_bibliography_free`. Any thread.
SHOSHI_API uint32_t shoshi_bibliography_new(const shoshi_model *model, shoshi_bibliography **out);

// Parses a reference and appends it. `flags` is 0 or `SHOSHI_CONFIDENCE`.
//
// "Ibid." and its like take their values from the references before. Text that is refused, with
// `SHOSHI_ERROR_ENCODING` or `SHOSHI_ERROR_LIMIT`, is appended too, so that indices stay those of the input.
SHOSHI_API
uint32_t shoshi_bibliography_add(shoshi_bibliography *bibliography,
                                 const char *text,
                                 size_t length,
                                 uint32_t flags);

// Appends the references in a file's bytes, which may be gzipped: those found in a document, such as a PDF or an OCR
// engine's output, or the records of an export, such as RIS or BibTeX. The content says which it is.
//
// `flags` may hold `SHOSHI_CONFIDENCE` and `SHOSHI_LINES`. A record that cannot be read is appended with its `error`.
// If the file is broken, the call fails and the references before the fault stay.
SHOSHI_API
uint32_t shoshi_bibliography_read(shoshi_bibliography *bibliography,
                                  const void *bytes,
                                  size_t length,
                                  uint32_t flags);

// `shoshi_bibliography_read` for a file, which its references then name in `file`.
SHOSHI_API uint32_t shoshi_bibliography_read_file(shoshi_bibliography *bibliography, const char *path, uint32_t flags);

// Names the encoding of the text that is read from now on, by its WHATWG label, such as "shift_jis". NULL is UTF-8.
//
// Nothing is guessed. A file that declares its encoding, as with a byte-order mark, keeps that one.
SHOSHI_API uint32_t shoshi_bibliography_set_encoding(shoshi_bibliography *bibliography, const char *label);

// Gives the references to one work the same `cluster`. `flags` is 0 or `SHOSHI_UNIQUE`.
//
// Only JSONL and CSV have a place for the number, so other exports list a work once only after `SHOSHI_UNIQUE`.
SHOSHI_API uint32_t shoshi_bibliography_dedupe(shoshi_bibliography *bibliography, uint32_t flags);

// The number of references.
SHOSHI_API size_t shoshi_bibliography_count(const shoshi_bibliography *bibliography);

// The reference at `index`, from 0. The bibliography owns it, until it is linked, de-duplicated, cleared or freed.
SHOSHI_API
uint32_t shoshi_bibliography_get(shoshi_bibliography *bibliography,
                                 size_t index,
                                 const shoshi_reference **out);

// One document with all the references, in a `SHOSHI_FORMAT_`. `flags` is 0 or `SHOSHI_CORRECTED`.
//
// Matches are written as `shoshi link` writes them: a member in JSONL, four more columns in CSV, and else a note.
// The text is followed by a NUL. The bibliography owns it, until it is exported again, written or freed.
SHOSHI_API
uint32_t shoshi_bibliography_export(shoshi_bibliography *bibliography,
                                    uint32_t format,
                                    uint32_t flags,
                                    const char **text,
                                    size_t *length);

// Writes what `shoshi_bibliography_export` gives to a stream, a reference at a time, and flushes it.
// On Windows, open the stream in binary mode.
SHOSHI_API
uint32_t shoshi_bibliography_write(shoshi_bibliography *bibliography,
                                   uint32_t format,
                                   uint32_t flags,
                                   FILE *stream);

// Drops all the references, to start another list.
SHOSHI_API uint32_t shoshi_bibliography_clear(shoshi_bibliography *bibliography);

// Why the latest call failed, or "". The bibliography owns the string.
SHOSHI_API const char *shoshi_bibliography_error(const shoshi_bibliography *bibliography);

// Frees the bibliography and all that it owns; NULL is ignored.
SHOSHI_API void shoshi_bibliography_free(shoshi_bibliography *bibliography);

/* ====================================================================================================================
 * Extracting references from pages
 *
 * Feed an extractor a document's lines or words in reading order, and take the references at any time. It holds only
 * what has not been taken, and the list that it is reading. It serves one thread at a time, and may move between
 * threads.
 */

// Finds the reference lists in documents.
typedef struct shoshi_extractor shoshi_extractor;

// Makes an extractor, whose references `model` parses. Free it with `shoshi_extractor_free`. Any thread.
SHOSHI_API uint32_t shoshi_extractor_new(const shoshi_model *model, shoshi_extractor **out);

// Adds a line, without its line break. `box` may be NULL.
SHOSHI_API
uint32_t shoshi_extractor_add_line(shoshi_extractor *extractor,
                                   const char *text,
                                   size_t length,
                                   const shoshi_box *box);

// Adds a word to the current line. `box` may be NULL. Words give fields more exact boxes than lines do.
SHOSHI_API
uint32_t shoshi_extractor_add_word(shoshi_extractor *extractor,
                                   const char *text,
                                   size_t length,
                                   const shoshi_box *box);

// Ends a line of words.
SHOSHI_API uint32_t shoshi_extractor_end_line(shoshi_extractor *extractor);

// Ends a page.
SHOSHI_API uint32_t shoshi_extractor_end_page(shoshi_extractor *extractor);

// Ends the document, so that its last references can be taken. The next line starts another document.
SHOSHI_API uint32_t shoshi_extractor_finish(shoshi_extractor *extractor);

// Reads and finishes a whole document of any kind that `shoshi_bibliography_read` takes.
//
// If it is malformed, the references before the fault can still be taken.
SHOSHI_API uint32_t shoshi_extractor_read(shoshi_extractor *extractor, const void *document, size_t length);

// Moves the references that are complete so far to the end of `bibliography`, which this thread must have to itself.
SHOSHI_API uint32_t shoshi_extractor_take(shoshi_extractor *extractor, shoshi_bibliography *bibliography);

// Why the latest call failed, or "". The extractor owns the string.
SHOSHI_API const char *shoshi_extractor_error(const shoshi_extractor *extractor);

// Frees the extractor, with any references that were not taken; NULL is ignored.
SHOSHI_API void shoshi_extractor_free(shoshi_extractor *extractor);

/* ====================================================================================================================
 * Linking
 *
 * An index is a catalogue, prepared by `shoshi_index_build` or `shoshi index`. It is immutable: any number of threads
 * may use one at once.
 */

// The least score of a match that the command accepts.
#define SHOSHI_DEFAULT_THRESHOLD 0.5

// An open catalogue.
typedef struct shoshi_index shoshi_index;

// Indexes `count` files of records, of any kind that `shoshi index` takes, and writes the index to `path`. Any thread.
//
// The files are streamed. An earlier index is replaced only when the new one is whole, and any other file never is.
// Records that cannot be read are left out: `*skipped` counts them, and `message` then names the first.
SHOSHI_API
uint32_t shoshi_index_build(const char *const *catalogues,
                            size_t count,
                            const char *path,
                            size_t *skipped,
                            char *message,
                            size_t message_capacity);

// Opens an index, on the terms of `shoshi_model_open_with`. Free it with `shoshi_index_free`. Any thread.
SHOSHI_API
uint32_t shoshi_index_open(const char *path,
                           uint32_t flags,
                           shoshi_index **out,
                           char *message,
                           size_t message_capacity);

// The number of works in the catalogue. Any thread.
SHOSHI_API size_t shoshi_index_count(const shoshi_index *index);

// Frees the index; NULL is ignored. No other call may be using it. Matches are copies, and stay valid.
SHOSHI_API void shoshi_index_free(shoshi_index *index);

// Looks for every reference in the catalogue, and sets its `match` to a work that scores `threshold` or more, or
// else to NULL. The printed values stay as they are.
SHOSHI_API
uint32_t shoshi_bibliography_link(shoshi_bibliography *bibliography,
                                  const shoshi_index *index,
                                  float threshold);

#ifdef _WIN32
// A stream belongs to the caller's C runtime, which need not be the DLL's, so the writing is done here.
static inline uint32_t shoshi_write_in_caller(shoshi_bibliography *list, uint32_t format, uint32_t flags, FILE *stream) {
    const char *text;
    size_t length;
    uint32_t status = stream ? shoshi_bibliography_export(list, format, flags, &text, &length) : SHOSHI_ERROR_NULL;
    if (status != SHOSHI_OK) return status;
    return fwrite(text, 1, length, stream) == length && fflush(stream) == 0 ? SHOSHI_OK : SHOSHI_ERROR_IO;
}
#define shoshi_bibliography_write shoshi_write_in_caller
#endif

#endif /* not SHOSHI_FIRMWARE */

#ifdef __cplusplus
}
#endif

#endif
