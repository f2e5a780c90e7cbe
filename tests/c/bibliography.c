/* Records, exports, extracting and linking. Runs in a folder with page.txt and catalogue.index. */
#include "check.h"

#define MISREAD \
    "Codd, E. F. (1970). A relational rnodel of data for large shared data banks. " \
    "Communications of the ACM, 13(6), 377-387."

static shoshi_bibliography *list;
static shoshi_extractor *extractor;

static uint32_t add(const char *text) { return shoshi_bibliography_add(list, text, strlen(text), SHOSHI_CONFIDENCE); }

static const shoshi_reference *get(size_t index) {
    const shoshi_reference *reference;
    OK(shoshi_bibliography_get(list, index, &reference));
    return reference;
}

static const char *exported(uint32_t format, uint32_t flags) {
    const char *text;
    size_t length;
    OK(shoshi_bibliography_export(list, format, flags, &text, &length));
    CHECK(strlen(text) == length);
    return text;
}

static void a_record_has_its_parts_and_lasts_while_the_list_grows(void) {
    OK(add(ENGLISH));
    const shoshi_reference *first = get(0);
    for (int i = 0; i < 20; i++) OK(add(JAPANESE));
    SAME(first->text, ENGLISH);
    CHECK(has_span(first->text, first->spans, first->span_count, SHOSHI_LABEL_YEAR, "1970"));
    CHECK(first->confidence > 0 && !first->error && !first->match && first->place_count == 0);
    const shoshi_record *record = first->record;
    SAME(record->kind, "article-journal");
    SAME(record->container, "Communications of the ACM");
    SAME(record->authors.items[0].family, "Codd");
    SAME(record->doi, "");
    CHECK(record->authors.count == 1 && record->editors.count == 0 && record->issued.year == 1970);
    SAME(get(20)->record->title, "𩸽の資源量の推定");
}

static void lines_keep_their_places_and_point_back(void) {
    OK(shoshi_bibliography_clear(list));
    OK(add(ENGLISH));
    OK(add("Ibid., p. 380."));
    CHECK(add("\xff") == SHOSHI_ERROR_ENCODING && strstr(shoshi_bibliography_error(list), "UTF-8"));
    OK(add(""));
    CHECK(shoshi_bibliography_count(list) == 4);
    SAME(get(1)->record->title, get(0)->record->title);
    CHECK(strstr(get(2)->error, "UTF-8") && !get(2)->record && !get(3)->error && !get(3)->record);
}

static void every_format_is_exported(void) {
    const char *const marks[] = {"\"spans\"",  "\"container-title\"", "journal =", "journaltitle =",
                                 "TY  - JOUR", "<biblStruct",         "<ref-list", "\"container\","};
    for (uint32_t format = SHOSHI_FORMAT_JSONL; format <= SHOSHI_FORMAT_CSV; format++) {
        CHECK(strstr(exported(format, 0), marks[format]));
    }

    FILE *file = fopen("list.ris", "wb");
    OK(shoshi_bibliography_write(list, SHOSHI_FORMAT_RIS, 0, file));
    fclose(file);
    size_t length;
    char *written = read_misaligned("list.ris", &length);
    const char *ris = exported(SHOSHI_FORMAT_RIS, 0);
    CHECK(length == strlen(ris) && !memcmp(written + 1, ris, length));
    free(written);

    file = fopen("list.ris", "rb");
    CHECK(shoshi_bibliography_write(list, SHOSHI_FORMAT_RIS, 0, file) == SHOSHI_ERROR_IO);
    fclose(file);
}

static void a_match_stands_beside_the_printed_values(void) {
    shoshi_index *index;
    OK(shoshi_index_open("catalogue.index", 0, &index, NULL, 0));
    CHECK(shoshi_index_count(index) == 3);
    OK(shoshi_bibliography_clear(list));
    OK(add(MISREAD));
    OK(add("Shannon, C. E. (1948). A mathematical theory of communication. Bell System Technical Journal, 27, 379."));
    CHECK(!get(0)->match);
    CHECK(shoshi_bibliography_link(list, index, 2) == SHOSHI_ERROR_ARGUMENT);
    OK(shoshi_bibliography_link(list, index, SHOSHI_DEFAULT_THRESHOLD));
    shoshi_index_free(index);

    const shoshi_match *match = get(0)->match;
    CHECK(match && match->score > 0.5 && match->differences == 1 << SHOSHI_LABEL_TITLE && !get(1)->match);
    SAME(match->id, "codd");
    SAME(match->record->doi, "10.1145/362384.362685");
    CHECK(strstr(get(0)->record->title, "rnodel"));
    CHECK(strstr(exported(SHOSHI_FORMAT_JSONL, 0), "\"match\":{\"id\":\"codd\""));
    CHECK(!strstr(exported(SHOSHI_FORMAT_BIBTEX, 0), "10.1145"));
    CHECK(strstr(exported(SHOSHI_FORMAT_BIBTEX, SHOSHI_CORRECTED), "10.1145"));
}

/* Takes the four references of page.txt, and gives the place of the first one's year. */
static const shoshi_place *take_page(void) {
    OK(shoshi_bibliography_clear(list));
    OK(shoshi_extractor_take(extractor, list));
    CHECK(shoshi_bibliography_count(list) == 4);
    const shoshi_reference *first = get(0);
    CHECK(first->places[0].span == SHOSHI_WHOLE && first->places[0].line == 7);
    const shoshi_place *year = &first->places[first->place_count - 1];
    CHECK(first->spans[year->span].label == SHOSHI_LABEL_YEAR && year->line == 8 && year->end - year->start == 4);
    return year;
}

static void a_document_is_read_whole(void) {
    size_t length;
    char *page = read_misaligned("page.txt", &length);
    OK(shoshi_extractor_read(extractor, page + 1, length));
    free(page);
    CHECK(!take_page()->has_box);
    CHECK(strstr(exported(SHOSHI_FORMAT_JSONL, 0), "\"line\":"));

    const char broken[] = "<?xml version=\"1.0\"?><alto><Layout><Page></Layout>";
    CHECK(shoshi_extractor_read(extractor, broken, strlen(broken)) == SHOSHI_ERROR_INVALID);
    CHECK(shoshi_extractor_error(extractor)[0] != 0);
}

static void a_document_is_fed_by_lines_or_words(void) {
    for (int by_words = 0; by_words < 2; by_words++) {
        FILE *page = fopen("page.txt", "r");
        char line[128];
        for (float top = 0; fgets(line, sizeof line, page); top += 12) {
            const char *gaps = by_words ? " \n" : "\n";
            for (char *piece = strtok(line + strspn(line, " "), gaps); piece; piece = strtok(NULL, gaps)) {
                float left = 6 * (float)(piece - line);
                shoshi_box box = {left, top, left + 6 * (float)strlen(piece), top + 10};
                OK((by_words ? shoshi_extractor_add_word : shoshi_extractor_add_line)(extractor, piece, strlen(piece),
                                                                                      &box));
            }
            if (by_words || line[0] == '\n') OK(shoshi_extractor_end_line(extractor));
        }
        fclose(page);
        OK(shoshi_extractor_end_page(extractor));
        OK(shoshi_extractor_finish(extractor));
        const shoshi_place *year = take_page();
        CHECK(year->has_box && year->box.top == 96 && year->box.left > 250);
    }
}

static void damaged_text_is_never_a_bug(void) {
    size_t length;
    char *page = read_misaligned("page.txt", &length);
    shoshi_index *index;
    OK(shoshi_index_open("catalogue.index", SHOSHI_COPY, &index, NULL, 0));
    srand(1);
    for (uint32_t round = 0; round < 16; round++) {
        char text[] = JAPANESE ENGLISH;
        for (uint32_t i = 0; i < round; i++) {
            text[(size_t)rand() % sizeof text] = (char)(rand() % 128);
            page[1 + (size_t)rand() % length] = (char)rand();
        }
        size_t start = (size_t)rand() % sizeof text;
        OK(shoshi_bibliography_clear(list));
        CHECK(shoshi_bibliography_add(list, text + start, sizeof text - start, 0) != SHOSHI_ERROR_INTERNAL);
        CHECK(shoshi_extractor_read(extractor, page + 1, length) != SHOSHI_ERROR_INTERNAL);
        OK(shoshi_extractor_take(extractor, list));
        OK(shoshi_bibliography_link(list, index, 0));
        for (size_t i = 0; i < shoshi_bibliography_count(list); i++) CHECK(get(i)->text[get(i)->length] == 0);
        const char *document;
        OK(shoshi_bibliography_export(list, round % 8, SHOSHI_CORRECTED, &document, &start));
    }
    shoshi_index_free(index);
    free(page);
}

static void bad_arguments_give_codes(void) {
    const shoshi_reference *reference;
    shoshi_index *index;
    const char *text;
    char message[128];
    size_t length;
    CHECK(shoshi_bibliography_get(list, 99, &reference) == SHOSHI_ERROR_ARGUMENT && !reference);
    CHECK(shoshi_bibliography_export(list, 99, 0, &text, &length) == SHOSHI_ERROR_ARGUMENT && !text);
    CHECK(shoshi_bibliography_write(list, 0, 0, NULL) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_bibliography_add(NULL, "a", 1, 0) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_bibliography_link(list, NULL, 0.5) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_extractor_add_line(extractor, NULL, 1, NULL) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_extractor_take(extractor, NULL) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_index_open("page.txt", SHOSHI_COPY, &index, message, sizeof message) == SHOSHI_ERROR_FOREIGN);
    CHECK(!index && strstr(message, "not a Shoshi"));
}

int main(void) {
    shoshi_model *model;
    OK(shoshi_model_default(&model));
    OK(shoshi_bibliography_new(model, &list));
    OK(shoshi_extractor_new(model, &extractor));
    shoshi_model_free(model);
    RUN(a_record_has_its_parts_and_lasts_while_the_list_grows);
    RUN(lines_keep_their_places_and_point_back);
    RUN(every_format_is_exported);
    RUN(a_match_stands_beside_the_printed_values);
    RUN(a_document_is_read_whole);
    RUN(a_document_is_fed_by_lines_or_words);
    RUN(damaged_text_is_never_a_bug);
    RUN(bad_arguments_give_codes);
    shoshi_extractor_free(extractor);
    shoshi_bibliography_free(list);
    return 0;
}
