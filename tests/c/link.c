/* link INDEX FORMAT FLAGS: links the references on standard input and exports them, for comparing with the command. */
#include "check.h"

int main(int argc, char **argv) {
    shoshi_model *model;
    shoshi_index *index;
    shoshi_bibliography *list;
    CHECK(argc == 4);
    OK(shoshi_model_default(&model));
    OK(shoshi_index_open(argv[1], 0, &index, NULL, 0));
    OK(shoshi_bibliography_new(model, &list));
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        OK(shoshi_bibliography_add(list, line, strcspn(line, "\n"), SHOSHI_CONFIDENCE));
    }
    OK(shoshi_bibliography_link(list, index, SHOSHI_DEFAULT_THRESHOLD));
    OK(shoshi_bibliography_write(list, (uint32_t)atoi(argv[2]), (uint32_t)atoi(argv[3]), stdout));
    shoshi_bibliography_free(list);
    shoshi_index_free(index);
    shoshi_model_free(model);
    return 0;
}
