#include "schema/base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Blocks start small because every resident vessel has an arena, mostly for its id and name. */
enum { FIRST_BLOCK_SIZE = 96, LARGEST_BLOCK_SIZE = 1 << 18, FIRST_LIST_CAPACITY = 4 };

typedef struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} arena_block;

static arena_block *add_block(arena *memory, size_t needed) {
    size_t size = memory->newest ? 2 * memory->newest->size : FIRST_BLOCK_SIZE;
    size = size < LARGEST_BLOCK_SIZE ? size : LARGEST_BLOCK_SIZE;
    size = size > needed ? size : needed;
    arena_block *block = malloc(sizeof *block + size);
    if (block) {
        *block = (arena_block){.older = memory->newest, .size = size};
        memory->newest = block;
    }
    return block;
}

void *arena_allocate(arena *memory, size_t count, size_t size) {
    if (size > 0 && count > SIZE_MAX / 4 / size) {
        return NULL;
    }
    size_t needed = (count * size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    arena_block *block = memory->newest;
    if (!block || block->size - block->used < needed) {
        block = add_block(memory, needed);
    }
    if (!block) {
        return NULL;
    }
    void *start = block->bytes + block->used;
    block->used += needed;
    return memset(start, 0, needed);
}

/* The capacity is not stored: it is the least power of two that holds `count`. */
void *arena_grow(arena *memory, void *items, size_t count, size_t size) {
    if (count == 0) {
        return arena_allocate(memory, FIRST_LIST_CAPACITY, size);
    }
    if (count < FIRST_LIST_CAPACITY || (count & (count - 1)) != 0) {
        return items;
    }
    void *larger = arena_allocate(memory, 2 * count, size);
    return larger ? memcpy(larger, items, count * size) : NULL;
}

char *arena_text(arena *memory, const char *text, size_t length) {
    char *copy = arena_allocate(memory, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

char *arena_format(arena *memory, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(NULL, 0, pattern, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : arena_allocate(memory, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, pattern);
        vsnprintf(text, (size_t)length + 1, pattern, arguments);
        va_end(arguments);
    }
    return text;
}

size_t arena_size(const arena *memory) {
    size_t size = 0;
    for (const arena_block *block = memory->newest; block; block = block->older) {
        size += block->size;
    }
    return size;
}

void arena_release(arena *memory) {
    while (memory->newest) {
        arena_block *older = memory->newest->older;
        free(memory->newest);
        memory->newest = older;
    }
}
