/* Fills a capped address space with references, and feeds it files that ask for much: each call
 * must give a status, and the list must stay usable. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static shoshi_model *model;
static shoshi_index *catalogue;

static void leave_room(size_t bytes) {
    struct rlimit limit;
    size_t pages;
    FILE *usage = fopen("/proc/self/statm", "r");
    CHECK(usage && fscanf(usage, "%zu", &pages) == 1 && fclose(usage) == 0 && getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = bytes ? pages * (size_t)sysconf(_SC_PAGESIZE) + bytes : limit.rlim_max;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

static void fill(size_t room) {
    shoshi_bibliography *list;
    const shoshi_reference *reference;
    const char *document;
    size_t length, added = 0;
    uint32_t status;
    OK(shoshi_bibliography_new(model, &list));
    leave_room(room);
    while ((status = shoshi_bibliography_add(list, ENGLISH, strlen(ENGLISH), SHOSHI_CONFIDENCE)) == SHOSHI_OK) added++;
    CHECK(status == SHOSHI_ERROR_MEMORY && added > 0 && shoshi_bibliography_count(list) == added);

    status = shoshi_bibliography_link(list, catalogue, SHOSHI_DEFAULT_THRESHOLD);
    CHECK(status == SHOSHI_OK || status == SHOSHI_ERROR_MEMORY);
    for (size_t i = 0; i < added; i++) {
        status = shoshi_bibliography_get(list, i, &reference);
        CHECK(status == SHOSHI_OK ? reference->record != NULL : status == SHOSHI_ERROR_MEMORY && !reference);
    }
    status = shoshi_bibliography_export(list, SHOSHI_FORMAT_TEI, 0, &document, &length);
    CHECK(status == SHOSHI_OK ? strstr(document, "</listBibl>") != NULL : status == SHOSHI_ERROR_MEMORY && !document);
    status = shoshi_bibliography_dedupe(list, 0);
    CHECK(status == SHOSHI_OK || status == SHOSHI_ERROR_MEMORY);

    leave_room(0);
    OK(shoshi_bibliography_export(list, SHOSHI_FORMAT_RIS, 0, &document, &length));
    CHECK(strstr(document, "Codd"));
    shoshi_bibliography_free(list);
}

static void a_full_memory_gives_a_status(void) {
    for (size_t room = 1 << 20; room < 8 << 20; room += room / 3) fill(room);
}

/* `head`, and then `piece` over and over, and `tail`. */
typedef struct {
    const char *head, *piece, *tail;
} greedy;

static const greedy GREEDY[] = {
    {"TY  - JOUR\nTI  - T\n", "AU  - a\n", "ER  - \n"},
    {"TY  - JOUR\nTI  - ", "a b ", "\nER  - \n"},
    {"[{\"title\":\"T\",\"author\":[", "{\"family\":\"a\"},", "{}]}]"},
    {"[{\"title\":\"T\",\"x\":[", "0,", "0]}]"},
    {"@book{a, title = {T}, author = {", "a and ", "b}}"},
    {"", "@book{a,title={T}}\n", ""},
    {"References\n", "[1] a. b.\n", ""},
    {"References\n[1] ", "a ", "\n"},
    {"<?xml version=\"1.0\"?><alto><Layout><Page><TextLine>", "<String CONTENT=\"a\"/>",
     "</TextLine></Page></Layout></alto>"},
    {"<!DOCTYPE html><html><body><p>", "<b>a</b> ", "</body></html>"},
    {"\\begin{thebibliography}{9}\n", "\\bibitem{a} b\n", "\\end{thebibliography}"},
};

static void read_in(size_t room, const char *bytes, size_t length) {
    const char *const catalogues[] = {"greedy"};
    const shoshi_reference *reference;
    shoshi_bibliography *list;
    const char *document;
    OK(shoshi_bibliography_new(model, &list));
    leave_room(room);
    CHECK(shoshi_bibliography_read(list, bytes, length, 0) != SHOSHI_ERROR_INTERNAL);
    CHECK(shoshi_bibliography_get(list, 0, &reference) != SHOSHI_ERROR_INTERNAL);
    CHECK(shoshi_bibliography_link(list, catalogue, SHOSHI_DEFAULT_THRESHOLD) != SHOSHI_ERROR_INTERNAL);
    CHECK(shoshi_bibliography_export(list, SHOSHI_FORMAT_TEI, 0, &document, &length) != SHOSHI_ERROR_INTERNAL);
    CHECK(shoshi_bibliography_dedupe(list, SHOSHI_UNIQUE) != SHOSHI_ERROR_INTERNAL);
    shoshi_bibliography_free(list);
    CHECK(shoshi_index_build(catalogues, 1, "greedy.index", &length, NULL, 0) != SHOSHI_ERROR_INTERNAL);
    leave_room(0);
}

/* Each in a process of its own, so that none lives on the memory that an earlier one freed. */
static void no_file_aborts_the_host(void) {
    static char bytes[200000];
    int aborted = 0;
    for (const greedy *file = GREEDY; file < GREEDY + sizeof GREEDY / sizeof *GREEDY; file++) {
        char *end = stpcpy(bytes, file->head);
        while (end < bytes + sizeof bytes - 128) end = stpcpy(end, file->piece);
        size_t length = (size_t)(stpcpy(end, file->tail) - bytes);
        write_file("greedy", bytes, length);
        for (size_t room = 1 << 20; room < 80 << 20; room += room / 2) {
            int status;
            fflush(stdout);
            pid_t child = fork();
            if (child == 0) read_in(room, bytes, length), exit(0);
            CHECK(child > 0 && waitpid(child, &status, 0) == child);
            if (status != 0) fprintf(stderr, "aborted with %zu bytes to spare: %s\n", room, file->piece), aborted++;
        }
    }
    CHECK(aborted == 0);
}

static void long_lines_do_not_outgrow_an_extractor(void) {
    static char line[500000];
    shoshi_extractor *extractor;
    uint32_t status = SHOSHI_OK;
    memset(line, 'a', sizeof line);
    OK(shoshi_extractor_new(model, &extractor));
    leave_room(64 << 20);
    for (int i = 0; i < 500 && !status; i++) status = shoshi_extractor_add_line(extractor, line, sizeof line, NULL);
    CHECK(status == SHOSHI_ERROR_MEMORY);
    OK(shoshi_extractor_finish(extractor));
    OK(shoshi_extractor_add_line(extractor, "a", 1, NULL));
    leave_room(0);
    shoshi_extractor_free(extractor);
}

int main(void) {
    OK(shoshi_model_default(&model));
    OK(shoshi_index_open("catalogue.index", 0, &catalogue, NULL, 0));
    RUN(no_file_aborts_the_host);
    RUN(long_lines_do_not_outgrow_an_extractor);
    RUN(a_full_memory_gives_a_status);
    shoshi_index_free(catalogue);
    shoshi_model_free(model);
    return 0;
}
