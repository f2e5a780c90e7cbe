/* Results do not depend on the host's floating-point state, which each call leaves as it found it. */
#define _GNU_SOURCE
#include "check.h"

#include <fenv.h>

/* Confidences and scores are part of the export. The caller frees it. */
static char *linked(void) {
    shoshi_model *model;
    shoshi_index *index;
    shoshi_bibliography *list;
    const char *text;
    size_t length;
    OK(shoshi_model_default(&model));
    OK(shoshi_index_open("catalogue.index", 0, &index, NULL, 0));
    OK(shoshi_bibliography_new(model, &list));
    OK(shoshi_bibliography_read_file(list, "references.txt", SHOSHI_LINES | SHOSHI_CONFIDENCE));
    OK(shoshi_bibliography_read_file(list, "paper.pdf", SHOSHI_CONFIDENCE));
    OK(shoshi_bibliography_dedupe(list, 0));
    OK(shoshi_bibliography_link(list, index, SHOSHI_DEFAULT_THRESHOLD));
    OK(shoshi_bibliography_export(list, SHOSHI_FORMAT_JSONL, 0, &text, &length));
    char *copy = strndup(text, length);
    shoshi_bibliography_free(list);
    shoshi_index_free(index);
    shoshi_model_free(model);
    return copy;
}

static void rounding_and_traps_change_nothing(void) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    char *expected = linked();
    CHECK(strstr(expected, "\"score\":"));
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    int traps = fegetexcept();
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        CHECK(fesetround(modes[i]) == 0);
        char *found = linked();
        SAME(found, expected);
        CHECK(fegetround() == modes[i] && fegetexcept() == traps);
        free(found);
    }
    free(expected);
}

int main(void) {
    RUN(rounding_and_traps_change_nothing);
    return 0;
}
