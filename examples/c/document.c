/* Prints the references of a document, such as a PDF, as BibTeX. */
#include <shoshi.h>

int main(int argc, char **argv) {
    shoshi_model *model;
    shoshi_bibliography *list;
    if (argc != 2 || shoshi_model_default(&model) || shoshi_bibliography_new(model, &list)) return 2;
    if (shoshi_bibliography_read_file(list, argv[1], 0)) return fputs(shoshi_bibliography_error(list), stderr), 1;
    return shoshi_bibliography_write(list, SHOSHI_FORMAT_BIBTEX, 0, stdout) != SHOSHI_OK;
}
