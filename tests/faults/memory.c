#include "tests/faults/memory.h"

#include <sqlite3.h>

#include "schema/base/arena.h"
#include "tests/support/json.h"

static _Thread_local struct {
    bool armed, lasting, failed;
    size_t allocations_left;
    long blocks; /* Taken and not freed. What the C library took for us only lowers it. */
} heap;

static sqlite3_mem_methods sqlite_heap;

static bool fails(void) {
    if (!heap.armed) {
        return false;
    }
    if (heap.allocations_left > 0) {
        heap.allocations_left--;
        return false;
    }
    heap.failed = true;
    heap.armed = heap.lasting;
    return true;
}

static void *counted(void *block) {
    heap.blocks += block != NULL;
    return block;
}

/* Declares the real function and the one that the linker puts in its place, and begins the latter.
 */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) {
    return fails() ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size) {
    return fails() ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size) {
    void *moved = fails() ? NULL : __real_realloc(block, size);
    return block ? moved : counted(moved);
}

WRAP(char *, strdup, const char *text) {
    return fails() ? NULL : counted(__real_strdup(text));
}

WRAP(void, free, void *block) {
    heap.blocks -= block != NULL;
    __real_free(block);
}

/* An arena seldom calls malloc, but any of its allocations may be the one that does. */
WRAP(void *, arena_allocate, arena *memory, size_t count, size_t size) {
    return fails() ? NULL : __real_arena_allocate(memory, count, size);
}

WRAP(void *, arena_grow, arena *memory, void *items, size_t count, size_t size) {
    return fails() ? NULL : __real_arena_grow(memory, items, count, size);
}

WRAP(char *, arena_text, arena *memory, const char *text, size_t length) {
    return fails() ? NULL : __real_arena_text(memory, text, length);
}

WRAP(char *, arena_format, arena *memory, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = NULL;
    int length = fails() ? -1 : vasprintf(&text, pattern, arguments);
    va_end(arguments);
    char *kept = length < 0 ? NULL : __real_arena_text(memory, text, (size_t)length);
    __real_free(text);
    return kept;
}

static void *sqlite_allocate(int size) {
    return fails() ? NULL : sqlite_heap.xMalloc(size);
}

static void *sqlite_reallocate(void *block, int size) {
    return fails() ? NULL : sqlite_heap.xRealloc(block, size);
}

void memory_include_libraries(void) {
    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_heap);
    sqlite3_mem_methods failing = sqlite_heap;
    failing.xMalloc = sqlite_allocate;
    failing.xRealloc = sqlite_reallocate;
    assert_int_equal(sqlite3_config(SQLITE_CONFIG_MALLOC, &failing), SQLITE_OK);
}

/* Returns whether the task came to so many allocations. */
static bool starve_at(hungry_task *task, const void *context, size_t allocations,
                      const buffer *wanted) {
    buffer outcome = {0};
    error err = {0};
    heap.blocks = 0;
    heap.allocations_left = allocations;
    heap.failed = false;
    heap.armed = true;
    status result = task(context, &outcome, &err);
    heap.armed = false;
    result = result == STATUS_OK ? buffer_check(&outcome, &err) : result;
    if (result == STATUS_OK) {
        assert_same_text(buffer_text(&outcome), buffer_text(wanted));
    } else if (result != STATUS_NO_MEMORY || err.status != result || !heap.failed) {
        fail_msg("allocation %zu gave status %d: %s", allocations, result, err.detail);
    }
    buffer_release(&outcome);
    if (heap.blocks > 0) {
        fail_msg("allocation %zu leaked %ld blocks", allocations, heap.blocks);
    }
    return heap.failed;
}

void memory_starve(hungry_task *task, const void *context) {
    buffer wanted = {0};
    error err;
    if (task(context, &wanted, &err) != STATUS_OK) {
        fail_msg("%s", err.detail);
    }
    size_t allocations = 0;
    for (int lasting = 0; lasting <= 1; lasting++) {
        heap.lasting = lasting;
        for (allocations = 0; starve_at(task, context, allocations, &wanted);) {
            allocations++;
        }
    }
    print_message("%zu allocations\n", allocations);
    assert_true(allocations > 0 && wanted.length > 0);
    buffer_release(&wanted);
}
