/* Fills a capped address space with references: each call must give a status, and the list must stay usable. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"

#include <sys/resource.h>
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
    CHECK(status == SHOSHI_ERROR_MEMORY && !document);

    leave_room(0);
    OK(shoshi_bibliography_export(list, SHOSHI_FORMAT_RIS, 0, &document, &length));
    CHECK(strstr(document, "Codd"));
    shoshi_bibliography_free(list);
}

static void a_full_memory_gives_a_status(void) {
    for (size_t room = 1 << 20; room < 8 << 20; room += room / 3) fill(room);
}

int main(void) {
    OK(shoshi_model_default(&model));
    OK(shoshi_index_open("catalogue.index", 0, &catalogue, NULL, 0));
    RUN(a_full_memory_gives_a_status);
    shoshi_index_free(catalogue);
    shoshi_model_free(model);
    return 0;
}
