/* Parses references on a Cortex-M4 with no operating system, and prints their spans. The model stays in flash. */
#define SHOSHI_FIRMWARE
#include <shoshi.h>

#include "board.h"

enum { LONGEST_REFERENCE = 512 };

/* Both are in flash: see data.S. */
extern const char model_start[], model_end[], references_start[], references_end[];

static char heap[53 * 1024];

static void print_spans(const shoshi_span *spans, size_t count) {
    for (size_t i = 0; i < count; i++) {
        print(shoshi_label_name(spans[i].label));
        print(":");
        print_number(spans[i].start);
        print(":");
        print_number(spans[i].end);
        print(" ");
    }
}

int main(void) {
    shoshi_model *model;
    shoshi_parser *parser;
    uint32_t status = shoshi_heap_init(heap, sizeof heap);
    if (status == SHOSHI_OK) {
        status = shoshi_model_from_memory(model_start, (size_t)(model_end - model_start), NULL, 0, 0, &model, NULL, 0);
    }
    if (status == SHOSHI_OK) {
        /* A limit that the heap cannot hold is refused, so a program can ask for more first. */
        status = shoshi_parser_new(model, &parser);
        if (status == SHOSHI_ERROR_MEMORY) status = shoshi_parser_with_limit(model, LONGEST_REFERENCE, 0, &parser);
    }
    if (status != SHOSHI_OK) {
        print(shoshi_status_message(status));
        return 1;
    }

    for (const char *line = references_start, *end; line < references_end; line = end + 1) {
        for (end = line; end < references_end && *end != '\n';) end++;
        const shoshi_span *spans;
        size_t count;
        if (shoshi_parser_parse(parser, line, (size_t)(end - line), 0, &spans, &count) != SHOSHI_OK) {
            print(shoshi_parser_error(parser));
        }
        print_spans(spans, count);
        print("\n");
    }
    shoshi_parser_free(parser);
    shoshi_model_free(model);
    return 0;
}
