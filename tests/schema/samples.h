/* Tables of JSON samples, written with ' for " so that they can be read. */
#ifndef TESTS_SCHEMA_SAMPLES_H
#define TESTS_SCHEMA_SAMPLES_H

#include <string.h>

#include "schema/codec/decode.h"
#include "tests/support/check.h"

static inline const char *quoted(const char *sample, arena *memory) {
    char *json = arena_text(memory, sample, strlen(sample));
    for (char *mark = strchr(json, '\''); mark; mark = strchr(mark, '\'')) {
        *mark = '"';
    }
    return json;
}

static inline status decode_sample(const value_type *type, const char *sample, void *record,
                                   arena *memory, error *err) {
    const char *json = quoted(sample, memory);
    return decode_document(type, json, strlen(json), record, memory, err);
}

typedef struct refusal {
    const value_type *type;
    const char *sample, *pointer, *cause;
} refusal;

static inline void assert_refusals(const refusal *cases, size_t count) {
    for (const refusal *each = cases; each < cases + count; each++) {
        arena memory = {0};
        error err = {0};
        void *record = arena_allocate(&memory, 1, each->type->size);
        assert_int_not_equal(decode_sample(each->type, each->sample, record, &memory, &err), 0);
        assert_string_equal(err.pointer, each->pointer);
        assert_contains(err.detail, each->cause);
        arena_release(&memory);
    }
}

#endif
