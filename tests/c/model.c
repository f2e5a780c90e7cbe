/* Opening models, well and badly. Runs in a scratch folder with other.dict; MODELS is the installed one. */
#include "check.h"

#define MODEL MODELS "/default.model"
#define DICTIONARY MODELS "/default.dict"

#if !SHOSHI_VERSION_AT_LEAST(0, 1, 0) || SHOSHI_VERSION_AT_LEAST(SHOSHI_VERSION_MAJOR, SHOSHI_VERSION_MINOR + 1, 0)
#error "the version macros are wrong"
#endif

static shoshi_model *model;
static char message[512];

/* Frees the model first, since a parser must keep it alive. */
static void check_parses_and_free(void) {
    shoshi_parser *parser;
    const shoshi_span *spans;
    size_t count;
    OK(shoshi_parser_new(model, &parser));
    shoshi_model_free(model);
    OK(shoshi_parser_parse(parser, ENGLISH, strlen(ENGLISH), 0, &spans, &count));
    CHECK(has_span(ENGLISH, spans, count, SHOSHI_LABEL_YEAR, "1970"));
    shoshi_parser_free(parser);
}

static void check_refused(const char *path, const char *dictionary, uint32_t status, const char *words) {
    CHECK(shoshi_model_open(path, dictionary, &model) == status && model == NULL);
    CHECK(shoshi_model_open_with(path, dictionary, SHOSHI_COPY, &model, message, sizeof message) == status);
    CHECK(strstr(message, words));
}

static void a_model_opens_in_every_way(void) {
    OK(shoshi_model_default(&model));
    check_parses_and_free();
    OK(shoshi_model_open(MODEL, DICTIONARY, &model));
    check_parses_and_free();
    OK(shoshi_model_open(MODEL, NULL, &model));
    check_parses_and_free();

    size_t length, dictionary_length;
    char *bytes = read_misaligned(MODEL, &length), *dictionary = read_misaligned(DICTIONARY, &dictionary_length);
    OK(shoshi_model_from_memory(bytes + 1, length, dictionary + 1, dictionary_length, 0, &model, NULL, 0));
    check_parses_and_free();
    free(bytes);
    free(dictionary);
}

static void a_copy_outlives_its_source(void) {
    size_t length;
    char *bytes = read_misaligned(MODEL, &length);
    write_file("copy.model", bytes + 1, length);
    OK(shoshi_model_from_memory(bytes + 1, length, NULL, 0, SHOSHI_COPY, &model, message, sizeof message));
    CHECK(message[0] == 0);
    free(bytes);
    check_parses_and_free();

    OK(shoshi_model_open_with("copy.model", NULL, SHOSHI_COPY, &model, NULL, 0));
    write_file("copy.model", "", 0);
    check_parses_and_free();
}

static void a_bad_file_is_refused_with_its_cause(void) {
    size_t length;
    char *bytes = read_misaligned(MODEL, &length);
    check_refused("missing.model", NULL, SHOSHI_ERROR_NOT_FOUND, "missing.model");
    check_refused(MODEL, "missing.dict", SHOSHI_ERROR_NOT_FOUND, "missing.dict");
    check_refused(".", NULL, SHOSHI_ERROR_IO, ".");
    check_refused(DICTIONARY, NULL, SHOSHI_ERROR_FOREIGN, "not a Shoshi model");
    write_file("bad.model", ENGLISH, strlen(ENGLISH));
    check_refused("bad.model", NULL, SHOSHI_ERROR_FOREIGN, "not a Shoshi model");
    write_file("bad.model", "", 0);
    check_refused("bad.model", NULL, SHOSHI_ERROR_TRUNCATED, "truncated");
    write_file("bad.model", bytes + 1, length / 2);
    check_refused("bad.model", NULL, SHOSHI_ERROR_TRUNCATED, "truncated");

    /* The version follows eight bytes of magic and four of kind. */
    bytes[1 + 13] = 1;
    write_file("bad.model", bytes + 1, length);
    check_refused("bad.model", NULL, SHOSHI_ERROR_NEWER, "upgrade");
    free(bytes);
    check_refused(MODEL, "other.dict", SHOSHI_ERROR_DICTIONARY, "not trained with");
}

static void bad_arguments_give_codes(void) {
    CHECK(shoshi_model_default(NULL) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_model_open(MODEL, NULL, NULL) == SHOSHI_ERROR_NULL);
    check_refused(NULL, NULL, SHOSHI_ERROR_NULL, "model_path");
    CHECK(shoshi_model_from_memory(NULL, 9, NULL, 0, 0, &model, NULL, 99) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_model_open_with(MODEL, NULL, 1 << 20, &model, message, 4) == SHOSHI_ERROR_ARGUMENT);
    CHECK(strlen(message) == 3);
    shoshi_model_free(NULL);
}

static void static_strings_name_things(void) {
    CHECK(!strcmp(shoshi_label_name(SHOSHI_LABEL_INSTITUTION), "institution"));
    SAME(shoshi_label_name(SHOSHI_LABEL_SHELFMARK), "shelfmark");
    CHECK(!shoshi_label_name(SHOSHI_LABEL_SHELFMARK + 1));
    for (uint32_t status = SHOSHI_OK; status <= SHOSHI_ERROR_INTERNAL; status++) {
        CHECK(strcmp(shoshi_status_message(status), shoshi_status_message(UINT32_MAX)));
    }
    SAME(shoshi_version(), VERSION);
    SAME(SHOSHI_VERSION_STRING, VERSION);
}

int main(void) {
    RUN(a_model_opens_in_every_way);
    RUN(a_copy_outlives_its_source);
    RUN(a_bad_file_is_refused_with_its_cause);
    RUN(bad_arguments_give_codes);
    RUN(static_strings_name_things);
    return 0;
}
