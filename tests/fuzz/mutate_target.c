/* Changes the route of a request's target, an id in it, or one parameter of its query. Ids are
 * looked up in SQLite, whose comparisons the fuzzer cannot see. */
#include <stdlib.h>

#include "api/route.h"
#include "schema/base/number.h"
#include "tests/fuzz/invent.h"
#include "tests/fuzz/service.h"

static const route *pick_route(unsigned *seed) {
    size_t seen = 0;
    const route *picked = NULL;
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            picked = fuzz_pick(seed, ++seen) == 0 ? row : picked;
        }
    }
    return picked;
}

static void append_path(buffer *out, const char *pattern, unsigned *seed) {
    while (*pattern) {
        size_t length = *pattern == '{' ? strcspn(pattern, "/") : strcspn(pattern, "{");
        if (*pattern != '{') {
            buffer_append(out, pattern, length);
        } else if (strncmp(pattern, "{save}", length) == 0) {
            buffer_append_text(out, fuzz_pick(seed, 4) ? FULL_SAVE : SMALL_SAVE);
        } else {
            buffer_append_text(out, invent_name(seed));
        }
        pattern += length;
    }
}

static void append_value(buffer *out, const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        buffer_append_text(out, i > 0 ? "," : "");
        append_value(out, json_array_get(value, i));
    }
    if (json_is_number(value)) {
        buffer_append_text(out, number_format(json_number_value(value)).text);
    } else if (json_is_string(value)) {
        buffer_append_text(out, json_string_value(value));
    } else if (json_is_boolean(value)) {
        buffer_append_text(out, json_is_true(value) ? "true" : "false");
    }
}

/* Appends `query`, which is empty or starts with its "?", with a new value for `entry`. */
static void append_query(buffer *out, const char *query, const field *entry, unsigned *seed) {
    json_t *value = invent_value(entry, seed);
    buffer_append_format(out, "?%s=", entry->name);
    append_value(out, value);
    json_decref(value);
    for (size_t length = 0; *query; query += 1 + length) {
        length = strcspn(query + 1, "&");
        if (strncmp(query + 1, entry->name, strlen(entry->name)) != 0) {
            buffer_append_format(out, "&%.*s", (int)length, query + 1);
        }
    }
}

static void mutate(buffer *out, const char *target, unsigned *seed) {
    const route *row = route_find("GET", target);
    const char *query = target + strcspn(target, "?");
    if (!row || fuzz_pick(seed, 8) == 0) {
        append_path(out, pick_route(seed)->path, seed);
    } else if (!row->query || fuzz_pick(seed, 4) == 0) {
        append_path(out, row->path, seed);
        buffer_append_text(out, query);
    } else {
        buffer_append(out, target, (size_t)(query - target));
        append_query(out, query, invent_field(row->query, NULL, seed), seed);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    if (fuzz_pick(&seed, 3) == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    char *target = fuzz_text(data, size);
    buffer text = {0};
    mutate(&text, target, &seed);
    size_t length = text.length < most ? text.length : most;
    memcpy(data, buffer_text(&text), length);
    buffer_release(&text);
    free(target);
    return length;
}
