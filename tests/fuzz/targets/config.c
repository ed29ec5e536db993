/* ConfigNode text, its values as numbers and text, and the removal of entries from it. */
#include "storage/ksp/ratings.h"
#include "storage/ksp/values.h"
#include "storage/ksp/writing/patch.h"
#include "tests/fuzz/fuzz.h"

static bool lies_within(config_span inner, config_span outer) {
    return inner.start >= outer.start && inner.start + inner.length <= outer.start + outer.length;
}

/* The parser bounds the depth. */
static void inspect(const config_entry *node, arena *memory) {
    for (const config_entry *entry = node->first; entry; entry = entry->next) {
        REQUIRE(lies_within(entry->name, node->text) && lies_within(entry->text, node->text));
        REQUIRE(entry->line >= node->line);
        if (entry->is_node) {
            inspect(entry, memory);
            continue;
        }
        const char *text = NULL;
        double numbers[4];
        error err = {0};
        REQUIRE_OK(config_text(entry, &text, memory, &err), &err);
        REQUIRE(!strpbrk(text, "{}\n") && !strstr(text, "//"));
        REQUIRE(rating_list(entry, numbers, COUNT_OF(numbers)) <= COUNT_OF(numbers));
    }
    for (size_t count = 1; count <= 4; count += 3) {
        double numbers[4];
        error err = {0};
        fuzz_accepted(config_numbers(node, "x", numbers, count, &err), &err);
    }
}

/* A file from which the blocks have been removed holds none. */
static void remove_blocks(const config_entry *root, arena *memory) {
    config_patch patch = {.source = root->text, .memory = memory};
    config_entry rest;
    buffer text = {0};
    error err = {0};
    for (const config_entry *entry = root->first; entry; entry = entry->next) {
        REQUIRE_OK(entry->is_node ? patch_remove(&patch, entry, &err) : STATUS_OK, &err);
    }
    REQUIRE_OK(patch_apply(&patch, &text, &err), &err);
    if (fuzz_accepted(config_parse(buffer_text(&text), text.length, &rest, memory, &err), &err)) {
        for (const config_entry *entry = rest.first; entry; entry = entry->next) {
            REQUIRE(!entry->is_node);
        }
    }
    buffer_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena memory = {0};
    config_entry root;
    error err = {0};
    if (fuzz_accepted(config_parse((const char *)data, size, &root, &memory, &err), &err)) {
        inspect(&root, &memory);
        remove_blocks(&root, &memory);
    }
    arena_release(&memory);
    return 0;
}
