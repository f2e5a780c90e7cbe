/* Prints the fields of a reference.
 *
 *     cc parse.c $(pkg-config --cflags --libs shoshi) -o parse
 *     ./parse 'Codd, E. F. (1970). A relational model of data. Communications of the ACM, 13(6), 377-387.'
 */
#include <shoshi.h>
#include <stdio.h>
#include <string.h>

static int print_fields(shoshi_parser *parser, const char *text) {
    const shoshi_span *spans;
    size_t count;
    if (shoshi_parser_parse(parser, text, strlen(text), SHOSHI_CONFIDENCE, &spans, &count) != SHOSHI_OK) {
        fprintf(stderr, "%s\n", shoshi_parser_error(parser));
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        int length = (int)(spans[i].end - spans[i].start);
        printf("%-12s %.2f  %.*s\n", shoshi_label_name(spans[i].label), spans[i].confidence, length,
               text + spans[i].start);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s REFERENCE\n", argv[0]);
        return 2;
    }

    shoshi_model *model;
    shoshi_parser *parser = NULL;
    uint32_t status = shoshi_model_default(&model);
    if (status == SHOSHI_OK) status = shoshi_parser_new(model, &parser);
    if (status != SHOSHI_OK) fprintf(stderr, "%s\n", shoshi_status_message(status));

    int failed = status != SHOSHI_OK || print_fields(parser, argv[1]);
    shoshi_parser_free(parser);
    shoshi_model_free(model);
    return failed;
}
