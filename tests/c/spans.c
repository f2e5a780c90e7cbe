/* Prints each line of its input after its spans: `author:0:11 year:13:17 <tab>text`.
 * The bindings and the other processors must agree with it. Its arguments, if any, are a model and a limit. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"

int main(int argc, char **argv) {
    shoshi_model *model;
    shoshi_parser *parser;
    OK(argc > 2 ? shoshi_model_open(argv[1], NULL, &model) : shoshi_model_default(&model));
    OK(shoshi_parser_with_limit(model, argc > 2 ? strtoul(argv[2], NULL, 10) : SHOSHI_DEFAULT_LIMIT, 0, &parser));

    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        const shoshi_span *spans;
        size_t count;
        OK(shoshi_parser_parse(parser, line, strcspn(line, "\n"), 0, &spans, &count));
        for (size_t i = 0; i < count; i++) {
            printf("%s:%u:%u ", shoshi_label_name(spans[i].label), spans[i].start, spans[i].end);
        }
        printf("\t%s", line);
    }
    free(line);
    shoshi_parser_free(parser);
    shoshi_model_free(model);
    return 0;
}
