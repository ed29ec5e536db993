/* A request's target: against the pattern and query of every route, and then as a GET, whose
 * handler reads the ids, cursors and lists of fields in it, and writes any export. */
#include <stdlib.h>

#include "api/target.h"
#include "tests/fuzz/service.h"

static void match(const char *target, const route *row) {
    span parameters[TARGET_MOST_PARAMETERS];
    if (!target_matches(target, row->path, parameters)) {
        return;
    }
    arena memory = {0};
    error err = {0};
    void *query = NULL;
    for (size_t i = 0; i < TARGET_MOST_PARAMETERS; i++) {
        const char *text = NULL;
        if (fuzz_accepted(target_decode(parameters[i], &text, &memory, &err), &err)) {
            REQUIRE(strlen(text) <= parameters[i].length);
        }
    }
    fuzz_accepted(target_read_query(target, row->query, &query, &memory, &err), &err);
    arena_release(&memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_saves;
    char *target = fuzz_text(data, size);
    if (!has_saves) {
        service_make_small_save();
        service_make_full_save();
        has_saves = true;
    }
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            match(target, row);
        }
    }
    service_ask("GET", target, "");
    free(target);
    return 0;
}
