/* Assertions and fixtures for the C tests. */
#include <shoshi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == SHOSHI_OK)
#define SAME(one, other) CHECK(!strcmp(one, other))
#define RUN(test) (test(), printf("ok %s\n", #test))

#define ENGLISH \
    "Codd, E. F. (1970). A relational model of data for large shared data banks. " \
    "Communications of the ACM, 13(6), 377-387."
#define JAPANESE "𠮷田太郎, 髙橋花子: 𩸽の資源量の推定, 日本水産学会誌, Vol.77, No.3, pp.120-131 (2011)."

/* Whether a span has this label and these words. */
static inline int has_span(const char *text, const shoshi_span *spans, size_t count, uint32_t label,
                           const char *words) {
    for (size_t i = 0; i < count; i++) {
        size_t length = spans[i].end - spans[i].start;
        if (spans[i].label == label && length == strlen(words) && !memcmp(text + spans[i].start, words, length)) {
            return 1;
        }
    }
    return 0;
}

static inline int same_spans(const shoshi_span *one, const shoshi_span *other, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (one[i].label != other[i].label || one[i].start != other[i].start || one[i].end != other[i].end) return 0;
    }
    return 1;
}

/* The caller frees the bytes. They start at an odd address, one past the pointer. */
static inline char *read_misaligned(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *length = (size_t)ftell(file);
    rewind(file);
    char *bytes = (char *)malloc(*length + 1);
    CHECK(bytes && fread(bytes + 1, 1, *length, file) == *length && fclose(file) == 0);
    return bytes;
}

static inline void write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}
