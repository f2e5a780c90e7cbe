/* Reading files, de-duplicating and indexing. Runs in a folder with the fixtures of tests/c. */
#include "check.h"

/* The library takes this as UTF-8 on every system. */
#define INDEX "書誌 é.index"

static shoshi_model *model;
static shoshi_bibliography *list;
static char message[512];

static const shoshi_reference *get(size_t index) {
    const shoshi_reference *reference;
    OK(shoshi_bibliography_get(list, index, &reference));
    return reference;
}

static uint32_t read_text(const char *text, uint32_t flags) {
    return shoshi_bibliography_read(list, text, strlen(text), flags);
}

static void a_document_gives_its_references(void) {
    OK(shoshi_bibliography_read_file(list, "page.txt", SHOSHI_CONFIDENCE));
    CHECK(shoshi_bibliography_count(list) == 4 && get(0)->confidence > 0 && get(0)->place_count > 0);
    SAME(get(3)->file, "page.txt");
    SAME(get(3)->note_number, "");
    SAME(get(3)->locator, "");
    CHECK(!get(3)->is_further_citation && get(3)->cluster == SHOSHI_NO_CLUSTER);
    CHECK(shoshi_bibliography_read_file(list, "missing.pdf", 0) == SHOSHI_ERROR_NOT_FOUND);
    CHECK(strstr(shoshi_bibliography_error(list), "missing.pdf") && shoshi_bibliography_count(list) == 4);
}

static void a_pdf_is_read_from_memory(void) {
    size_t length;
    char *pdf = read_misaligned("paper.pdf", &length);
    OK(shoshi_bibliography_clear(list));
    OK(shoshi_bibliography_read(list, pdf + 1, length, 0));
    free(pdf);
    CHECK(shoshi_bibliography_count(list) == 4 && get(0)->places[0].has_box);
    SAME(get(0)->record->pages, "377-387");
}

static void an_export_gives_its_records(void) {
    OK(shoshi_bibliography_clear(list));
    OK(shoshi_bibliography_read_file(list, "export.ris", 0));
    OK(read_text("TY  - JOUR\nER  - \n", 0));
    CHECK(shoshi_bibliography_count(list) == 3 && get(0)->span_count == 0 && get(1)->line == 16);
    SAME(get(0)->id, "codd70");
    SAME(get(0)->record->pages, "377-387");
    SAME(get(0)->record->keywords, "databases; relations");
    CHECK(get(2)->error && !get(2)->record);
}

static void text_may_be_in_another_encoding(void) {
    OK(shoshi_bibliography_clear(list));
    CHECK(shoshi_bibliography_set_encoding(list, "klingon") == SHOSHI_ERROR_INVALID);
    OK(shoshi_bibliography_set_encoding(list, "windows-1252"));
    OK(read_text("Caf\xe9", SHOSHI_LINES));
    OK(shoshi_bibliography_set_encoding(list, NULL));
    OK(read_text("Café", SHOSHI_LINES));
    SAME(get(0)->text, "Café");
    SAME(get(1)->text, "Café");
}

static void references_to_one_work_share_a_cluster(void) {
    OK(shoshi_bibliography_clear(list));
    OK(shoshi_bibliography_read_file(list, "export.ris", 0));
    OK(read_text(ENGLISH "\n" JAPANESE "\n", SHOSHI_LINES));
    CHECK(get(2)->line == 1 && get(2)->cluster == SHOSHI_NO_CLUSTER);
    OK(shoshi_bibliography_dedupe(list, 0));
    CHECK(get(0)->cluster == 0 && get(1)->cluster == 1 && get(2)->cluster == 0 && get(3)->cluster == 2);
    OK(shoshi_bibliography_dedupe(list, SHOSHI_UNIQUE));
    CHECK(shoshi_bibliography_count(list) == 3);
}

static const char *linked_id(const shoshi_index *index) {
    OK(shoshi_bibliography_clear(list));
    OK(read_text(ENGLISH, SHOSHI_LINES));
    OK(shoshi_bibliography_link(list, index, SHOSHI_DEFAULT_THRESHOLD));
    CHECK(get(0)->match);
    return get(0)->match->id;
}

static void an_index_is_built_and_replaced_while_it_is_mapped(void) {
    const char *const catalogues[] = {"catalogue.json", "export.ris", "bad.ris"};
    shoshi_index *first, *second;
    size_t skipped;
    write_file("bad.ris", "TY  - JOUR\nER  - \n", 18);
    OK(shoshi_index_build(catalogues, 1, INDEX, &skipped, message, sizeof message));
    CHECK(skipped == 0 && message[0] == 0);
    OK(shoshi_index_open(INDEX, 0, &first, NULL, 0));

    OK(shoshi_index_build(catalogues + 1, 2, INDEX, &skipped, message, sizeof message));
    CHECK(skipped == 1 && strstr(message, "bad.ris:1"));
    OK(shoshi_index_open(INDEX, 0, &second, NULL, 0));
    SAME(linked_id(first), "codd");
    SAME(linked_id(second), "codd70");
    shoshi_index_free(first);
    shoshi_index_free(second);

    /* For the scripts to compare with the command's. */
    OK(shoshi_index_build(catalogues, 2, "both.index", &skipped, NULL, 0));
}

static void a_failed_build_replaces_nothing(void) {
    const char *const catalogues[] = {"export.ris", "missing.bib", NULL};
    shoshi_index *index;
    size_t skipped;
    CHECK(shoshi_index_build(catalogues, 1, "page.txt", &skipped, message, sizeof message) == SHOSHI_ERROR_INVALID);
    CHECK(strstr(message, "page.txt"));
    CHECK(shoshi_index_build(catalogues, 2, INDEX, &skipped, message, sizeof message) == SHOSHI_ERROR_NOT_FOUND);
    CHECK(strstr(message, "missing.bib"));
    CHECK(shoshi_index_build(catalogues + 2, 1, INDEX, &skipped, NULL, 0) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_index_build(NULL, 0, INDEX, &skipped, NULL, 0) == SHOSHI_ERROR_INVALID);
    OK(shoshi_index_open(INDEX, 0, &index, NULL, 0));
    CHECK(shoshi_index_count(index) == 2);
    shoshi_index_free(index);
}

static void a_list_model_of_ones_own_finds_references(void) {
    shoshi_model *own;
    shoshi_bibliography *found;
    CHECK(shoshi_model_with_lists(model, "page.txt", &own, message, sizeof message) == SHOSHI_ERROR_FOREIGN);
    CHECK(!own && strstr(message, "list model"));
    OK(shoshi_model_with_lists(model, MODELS "/lists.model", &own, NULL, 0));
    OK(shoshi_bibliography_new(own, &found));
    shoshi_model_free(own);
    OK(shoshi_bibliography_read_file(found, "page.txt", 0));
    CHECK(shoshi_bibliography_count(found) == 4);
    shoshi_bibliography_free(found);
}

static void bad_arguments_give_codes(void) {
    CHECK(shoshi_bibliography_read(list, NULL, 1, 0) == SHOSHI_ERROR_NULL);
    CHECK(shoshi_bibliography_read_file(list, NULL, 0) == SHOSHI_ERROR_NULL);
    CHECK(read_text("", SHOSHI_UNIQUE) == SHOSHI_ERROR_ARGUMENT);
    CHECK(shoshi_bibliography_dedupe(list, SHOSHI_LINES) == SHOSHI_ERROR_ARGUMENT);
    CHECK(shoshi_bibliography_dedupe(NULL, 0) == SHOSHI_ERROR_NULL);
}

int main(void) {
    OK(shoshi_model_default(&model));
    OK(shoshi_bibliography_new(model, &list));
    RUN(a_document_gives_its_references);
    RUN(a_pdf_is_read_from_memory);
    RUN(an_export_gives_its_records);
    RUN(text_may_be_in_another_encoding);
    RUN(an_index_is_built_and_replaced_while_it_is_mapped);
    RUN(a_failed_build_replaces_nothing);
    RUN(a_list_model_of_ones_own_finds_references);
    RUN(bad_arguments_give_codes);
    RUN(references_to_one_work_share_a_cluster);
    shoshi_bibliography_free(list);
    shoshi_model_free(model);
    return 0;
}
