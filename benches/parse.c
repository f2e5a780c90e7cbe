/* Times the C header on a file of references, one a line. Prints references per CPU second without and with
 * confidence, and the milliseconds that it takes to open the default model and parse one reference. */
#define _POSIX_C_SOURCE 200809L
#include <shoshi.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_LINES = 1 << 20, PASSES = 10 };

static char *lines[MOST_LINES];
static size_t lengths[MOST_LINES], line_count;

static void check(uint32_t status) {
    if (status == SHOSHI_OK) return;
    fprintf(stderr, "%s\n", shoshi_status_message(status));
    exit(1);
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void parse(shoshi_parser *parser, size_t line, uint32_t flags) {
    const shoshi_span *spans;
    size_t count;
    check(shoshi_parser_parse(parser, lines[line], lengths[line], flags, &spans, &count));
}

/* The best pass counts, as it does for the peer. */
static double rate(shoshi_parser *parser, uint32_t flags) {
    double best = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        double start = seconds(CLOCK_PROCESS_CPUTIME_ID);
        for (size_t line = 0; line < line_count; line++) parse(parser, line, flags);
        double rate = (double)line_count / (seconds(CLOCK_PROCESS_CPUTIME_ID) - start);
        if (rate > best) best = rate;
    }
    return best;
}

int main(void) {
    while (line_count < MOST_LINES) {
        size_t capacity = 0;
        ssize_t length = getline(&lines[line_count], &capacity, stdin);
        if (length < 1) break;
        lengths[line_count] = (size_t)length - (lines[line_count][length - 1] == '\n');
        line_count++;
    }

    shoshi_model *model;
    shoshi_parser *parser;
    double start = seconds(CLOCK_PROCESS_CPUTIME_ID);
    check(shoshi_model_default(&model));
    check(shoshi_parser_new(model, &parser));
    parse(parser, 0, 0);
    double opening = seconds(CLOCK_PROCESS_CPUTIME_ID) - start;

    double plain = rate(parser, 0);
    printf("%.0f %.0f %.2f\n", plain, rate(parser, SHOSHI_CONFIDENCE), opening * 1e3);
    shoshi_parser_free(parser);
    shoshi_model_free(model);
    return 0;
}
