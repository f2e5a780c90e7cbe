/* Parsing: one reference, other encodings, batches and threads. */
#include "check.h"

#ifdef _WIN32
#include <windows.h>
typedef HANDLE thread;
#define THREAD_BODY DWORD WINAPI
#define START(handle, body, argument) ((handle = CreateThread(NULL, 0, body, argument, 0, NULL)) != NULL)
#define JOIN(handle) (WaitForSingleObject(handle, INFINITE) == WAIT_OBJECT_0)
#else
#include <pthread.h>
typedef pthread_t thread;
#define THREAD_BODY void *
#define START(handle, body, argument) (pthread_create(&handle, NULL, body, argument) == 0)
#define JOIN(handle) (pthread_join(handle, NULL) == 0)
#endif

#define WIDE(prefix, text) WIDE_LITERAL(prefix, text)
#define WIDE_LITERAL(prefix, text) prefix##text

static shoshi_model *model;
static shoshi_parser *parser;
static const shoshi_span *spans;
static size_t count;

static uint32_t parse(const char *text, uint32_t flags) {
    return shoshi_parser_parse(parser, text, strlen(text), flags, &spans, &count);
}

/* The parser's own spans last only until its next call. */
typedef struct {
    shoshi_span spans[64];
    size_t count;
} kept;

static kept parse_and_keep(const char *text) {
    kept copy;
    OK(parse(text, 0));
    CHECK(count > 0 && count <= 64);
    memcpy(copy.spans, spans, count * sizeof *spans);
    copy.count = count;
    return copy;
}

static void fields_are_found_in_both_languages(void) {
    OK(parse(ENGLISH, 0));
    CHECK(has_span(ENGLISH, spans, count, SHOSHI_LABEL_JOURNAL, "Communications of the ACM"));
    CHECK(has_span(ENGLISH, spans, count, SHOSHI_LABEL_PAGES, "377-387"));
    OK(parse(JAPANESE, 0));
    CHECK(has_span(JAPANESE, spans, count, SHOSHI_LABEL_AUTHOR, "𠮷田太郎"));
    CHECK(has_span(JAPANESE, spans, count, SHOSHI_LABEL_YEAR, "2011"));
}

static void confidence_never_changes_the_spans(void) {
    kept plain = parse_and_keep(ENGLISH);
    CHECK(shoshi_parser_confidence(parser) == 0 && spans[0].confidence == 0);
    OK(parse(ENGLISH, SHOSHI_CONFIDENCE));
    CHECK(count == plain.count && same_spans(spans, plain.spans, count));
    CHECK(shoshi_parser_confidence(parser) > 0 && shoshi_parser_confidence(parser) <= 1);
    for (size_t i = 0; i < count; i++) CHECK(spans[i].confidence > 0 && spans[i].confidence <= 1);
}

static void bad_text_fails_alone(void) {
    static char long_text[SHOSHI_DEFAULT_LIMIT + 1];
    for (size_t i = 0; i < sizeof long_text; i++) long_text[i] = "a."[i % 2];
    OK(shoshi_parser_parse(parser, long_text, SHOSHI_DEFAULT_LIMIT, 0, &spans, &count));
    CHECK(shoshi_parser_parse(parser, long_text, sizeof long_text, 0, &spans, &count) == SHOSHI_ERROR_LIMIT);
    CHECK(spans == NULL && count == 0 && strstr(shoshi_parser_error(parser), "16384"));
    CHECK(parse("Codd \xff", 0) == SHOSHI_ERROR_ENCODING && strstr(shoshi_parser_error(parser), "offset 5"));
    OK(shoshi_parser_parse(parser, "Codd\0 1970", 10, 0, &spans, &count));
    OK(parse("", SHOSHI_CONFIDENCE));
    CHECK(count == 0 && shoshi_parser_error(parser)[0] == 0);
}

static void bad_arguments_give_codes(void) {
    shoshi_parser *other;
    CHECK(shoshi_parser_new(NULL, &other) == SHOSHI_ERROR_NULL && other == NULL);
    CHECK(shoshi_parser_new(model, NULL) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_parser_with_limit(model, SIZE_MAX, 0, &other) != SHOSHI_OK && other == NULL);
    CHECK(shoshi_parser_parse(NULL, "a", 1, 0, &spans, &count) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_parser_parse(parser, NULL, 1, 0, &spans, &count) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_parser_parse(parser, "a", 1, 0, NULL, &count) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_parser_parse(parser, "a", 1, 0, &spans, NULL) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_parser_parse(parser, "a", SIZE_MAX, 0, &spans, &count) == SHOSHI_ERROR_ARGUMENT);
    CHECK(parse("a", SHOSHI_UTF16) == SHOSHI_ERROR_ARGUMENT);
    CHECK(shoshi_parser_error(NULL)[0] != 0 && shoshi_parser_confidence(NULL) == 0);
    shoshi_parser_free(NULL);
}

static void offsets_count_the_callers_units(void) {
    static const uint16_t utf16[] = WIDE(u, JAPANESE);
    static const uint32_t utf32[] = WIDE(U, JAPANESE);
    const uint32_t length16 = sizeof utf16 / 2 - 1, length32 = sizeof utf32 / 4 - 1;
    kept utf8 = parse_and_keep(JAPANESE);

    OK(shoshi_parser_parse_utf16(parser, utf16, length16, 0, &spans, &count));
    CHECK(count == utf8.count && spans[0].end == 5 && spans[count - 1].start == length16 - 6);
    CHECK(shoshi_parser_parse_utf16(parser, utf16, 1, 0, &spans, &count) == SHOSHI_ERROR_ENCODING);

    OK(shoshi_parser_parse_utf32(parser, utf32, length32, 0, &spans, &count));
    CHECK(count == utf8.count && spans[0].end == 4 && spans[count - 1].start == length32 - 6);
}

static void a_batch_survives_a_bad_reference(void) {
    kept english = parse_and_keep(ENGLISH), japanese = parse_and_keep(JAPANESE);
    const uint32_t lengths[] = {sizeof ENGLISH - 1, 1, 0, sizeof JAPANESE - 1}, huge[] = {UINT32_MAX, 1};
    const shoshi_result *results;
    OK(shoshi_parser_parse_batch(parser, ENGLISH "\xff" JAPANESE, lengths, 4, SHOSHI_CONFIDENCE, &results, &spans,
                                 &count));
    CHECK(count == english.count + japanese.count);
    CHECK(results[0].span_count == english.count && same_spans(spans, english.spans, english.count));
    CHECK(results[1].status == SHOSHI_ERROR_ENCODING && results[1].span_count == 0);
    CHECK(results[2].status == SHOSHI_OK && results[2].span_count == 0);
    CHECK(results[3].confidence > 0 && same_spans(spans + results[3].first_span, japanese.spans, japanese.count));

    OK(shoshi_parser_parse_batch(parser, NULL, NULL, 0, 0, &results, &spans, &count));
    CHECK(shoshi_parser_parse_batch(parser, "", huge, 2, 0, &results, &spans, &count) == SHOSHI_ERROR_ARGUMENT);
}

/* No parser has used it before the threads do, so they also race to set up what it shares. */
static shoshi_model *fresh_model;

static THREAD_BODY parse_often(void *argument) {
    const kept *expected = argument;
    shoshi_parser *own;
    OK(shoshi_parser_new(fresh_model, &own));
    for (uint32_t round = 1; round <= 20; round++) {
        const shoshi_span *found;
        size_t found_count;
        OK(shoshi_parser_parse(own, JAPANESE, strlen(JAPANESE), round % 2 * SHOSHI_CONFIDENCE, &found, &found_count));
        CHECK(found_count == expected->count && same_spans(found, expected->spans, found_count));
    }
    shoshi_parser_free(own);
    return 0;
}

static void many_threads_share_one_model(void) {
    kept expected = parse_and_keep(JAPANESE);
    thread threads[16];
    OK(shoshi_model_default(&fresh_model));
    for (size_t i = 0; i < 16; i++) CHECK(START(threads[i], parse_often, &expected));
    for (size_t i = 0; i < 16; i++) CHECK(JOIN(threads[i]));
    shoshi_model_free(fresh_model);
}

int main(void) {
    OK(shoshi_model_default(&model));
    OK(shoshi_parser_new(model, &parser));
    RUN(fields_are_found_in_both_languages);
    RUN(confidence_never_changes_the_spans);
    RUN(bad_text_fails_alone);
    RUN(bad_arguments_give_codes);
    RUN(offsets_count_the_callers_units);
    RUN(a_batch_survives_a_bad_reference);
    RUN(many_threads_share_one_model);
    shoshi_model_free(model);
    shoshi_parser_free(parser);
    return 0;
}
