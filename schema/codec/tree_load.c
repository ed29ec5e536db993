/* When jansson cannot grow the buffer that holds a token, it drops a byte and goes on: it then
 * misreads the value, reports a syntax error, reads past the buffer or aborts. So it is not told.
 * A failed allocation is served from a reserve, the text is cut off at the end of the chunk in
 * hand, and whatever was built is thrown away. */
#include "schema/codec/tree_load.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The reserve holds the tree of the densest chunk, `[{},{},...`, with room to spare. */
enum { CHUNK_SIZE = 128, RESERVE_SIZE = 128 * CHUNK_SIZE };

typedef struct loading {
    const char *rest;
    size_t length;
    bool starved;
    unsigned char *reserve;
    size_t reserve_used;
} loading;

/* jansson's allocator takes no context. */
static _Thread_local loading *current;

/* What is too large for the reserve closes it, so that a string with a byte missing is not kept. */
static void *take_from_reserve(loading *load, size_t size) {
    size_t start = load->reserve_used;
    if (size >= RESERVE_SIZE - start) {
        load->reserve_used = RESERVE_SIZE;
        return NULL;
    }
    load->reserve_used += (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return load->reserve + start;
}

static void *allocate(size_t size) {
    loading *load = current;
    void *block = load && load->starved ? NULL : malloc(size);
    if (block || !load) {
        return block;
    }
    load->starved = true;
    return take_from_reserve(load, size);
}

static void release(void *block) {
    if (!current || (uintptr_t)block - (uintptr_t)current->reserve >= RESERVE_SIZE) {
        free(block);
    }
}

/* Outside a load these are malloc and free, so trees that were made earlier are not affected. */
static void install_allocator(void) {
    json_set_alloc_funcs(allocate, release);
}

static size_t next_chunk(void *chunk, size_t room, void *context) {
    loading *load = context;
    size_t length = load->starved ? 0 : load->length;
    room = room < CHUNK_SIZE ? room : CHUNK_SIZE;
    length = length < room ? length : room;
    memcpy(chunk, load->rest, length);
    load->rest += length;
    load->length -= length;
    return length;
}

status tree_load(const char *text, size_t length, size_t flags, json_t **tree, json_error_t *cause,
                 error *err) {
    static pthread_once_t installed = PTHREAD_ONCE_INIT;
    pthread_once(&installed, install_allocator);
    alignas(max_align_t) unsigned char reserve[RESERVE_SIZE];
    loading load = {text, length, .reserve = reserve};
    current = &load;
    *tree = json_load_callback(next_chunk, &load, flags, cause);
    if (load.starved) {
        json_decref(*tree);
        *tree = NULL;
    }
    current = NULL;
    return ALLOCATED(!load.starved, err);
}
