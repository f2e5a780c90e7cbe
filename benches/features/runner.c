/* The C library's runner. driver.py states the protocol. */
#include <shoshi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 26, MOST_LINES = 1 << 20 };

static const char *const FORMATS[] = {"jsonl", "csl", "bibtex", "biblatex", "ris", "tei", "jats", "csv"};

/* Line `n` runs from `starts[n]` to the line break before `starts[n + 1]`. */
static char input[MOST_BYTES], *starts[MOST_LINES];
static const char *job;
static shoshi_parser *parser;
static shoshi_extractor *extractor;
static shoshi_bibliography *list;
static shoshi_index *catalogue;

static void check(uint32_t status) {
    if (status == SHOSHI_OK) return;
    fprintf(stderr, "%s\n", shoshi_status_message(status));
    exit(1);
}

static int job_is(const char *name) { return strcmp(job, name) == 0; }

static size_t length_of(char **lines, size_t count) { return (size_t)(lines[count] - lines[0]) - 1; }

static size_t parse(shoshi_parser *with, char **lines, size_t size, uint32_t flags) {
    size_t total = 0, count;
    const shoshi_span *spans;
    for (size_t i = 0; i < size; i++, total += count)
        check(shoshi_parser_parse(with, lines[i], length_of(lines + i, 1), flags, &spans, &count));
    return total;
}

static size_t open_and_parse(char **lines, size_t size) {
    shoshi_model *model;
    shoshi_parser *opened;
    check(shoshi_model_default(&model));
    check(shoshi_parser_new(model, &opened));
    size_t count = parse(opened, lines, size, 0);
    shoshi_parser_free(opened);
    shoshi_model_free(model);
    return count;
}

static size_t run(char **lines, size_t size) {
    if (job_is("open")) return open_and_parse(lines, size);
    if (job_is("parse")) return parse(parser, lines, size, 0);
    if (job_is("confidence")) return parse(parser, lines, size, SHOSHI_CONFIDENCE);
    check(shoshi_bibliography_clear(list));
    if (job_is("extract")) {
        check(shoshi_extractor_read(extractor, lines[0], length_of(lines, size)));
        check(shoshi_extractor_take(extractor, list));
    } else if (job_is("read") || job_is("read-dedupe")) {
        for (size_t i = 0; i < size; i++) {
            lines[i + 1][-1] = '\0';
            check(shoshi_bibliography_read_file(list, lines[i], SHOSHI_CONFIDENCE));
        }
    } else {
        for (size_t i = 0; i < size; i++)
            check(shoshi_bibliography_add(list, lines[i], length_of(lines + i, 1), SHOSHI_CONFIDENCE));
    }
    if (strstr(job, "dedupe")) check(shoshi_bibliography_dedupe(list, 0));
    size_t count = 0;
    for (uint32_t format = 0; format < sizeof FORMATS / sizeof *FORMATS; format++) {
        if (!job_is(FORMATS[format])) continue;
        const char *document;
        check(shoshi_bibliography_export(list, format, 0, &document, &count));
        return count > 0;
    }
    if (catalogue) check(shoshi_bibliography_link(list, catalogue, SHOSHI_DEFAULT_THRESHOLD));
    for (size_t i = 0; i < shoshi_bibliography_count(list); i++) {
        const shoshi_reference *reference;
        check(shoshi_bibliography_get(list, i, &reference));
        count += catalogue ? reference->match != NULL : reference->record != NULL;
    }
    return count;
}

int main(int argc, char **argv) {
    FILE *source = argc == 5 ? fopen(argv[2], "rb") : NULL;
    if (!source) return 2;
    size_t bytes = fread(input, 1, sizeof input, source), size = strtoul(argv[3], NULL, 10), lines = 0;
    starts[0] = input;
    for (size_t at = 0; at < bytes && lines + 1 < MOST_LINES; at++)
        if (input[at] == '\n') starts[++lines] = input + at + 1;

    job = argv[1];
    shoshi_model *model;
    check(job_is("parse") && *argv[4] ? shoshi_model_open(argv[4], NULL, &model) : shoshi_model_default(&model));
    check(shoshi_parser_new(model, &parser));
    check(shoshi_extractor_new(model, &extractor));
    check(shoshi_bibliography_new(model, &list));
    if (job_is("link")) check(shoshi_index_open(argv[4], 0, &catalogue, NULL, 0));

    while (getchar() != EOF) {
        size_t count = 0;
        for (size_t at = 0; at + size <= lines; at += size) count += run(starts + at, size);
        printf("%zu\n", count);
        fflush(stdout);
    }
    return 0;
}
