#include <shoshi.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *text = "Okafor, B. (1984). Tidal mills of the north coast. Halifax: Harbour Press.";
    shoshi_model *model;
    shoshi_parser *parser;
    const shoshi_span *spans;
    size_t count;
    if (shoshi_model_default(&model) || shoshi_parser_new(model, &parser)) return 1;
    if (shoshi_parser_parse(parser, text, strlen(text), 0, &spans, &count)) return 1;
    for (const shoshi_span *span = spans; span < spans + count; span++) {
        printf("%s: %.*s\n", shoshi_label_name(span->label), (int)(span->end - span->start), text + span->start);
    }
    shoshi_parser_free(parser);
    shoshi_model_free(model);
}
