/* Memory that is freed all at once. A record's strings and lists live in the arena of whatever
 * holds the record (a request, a resident vessel), so no record needs a destructor. */
#ifndef SCHEMA_BASE_ARENA_H
#define SCHEMA_BASE_ARENA_H

#include "schema/base/status.h"

/* All zeros is an empty arena. */
typedef struct arena {
    struct arena_block *newest;
} arena;

/* A counted array. Null `items` means that the list was left out, which differs from empty. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count;                                                                              \
    }

typedef LIST_OF(const char *) text_list;

/* Returns `count` zeroed items of `size` bytes, or null if memory has run out. Never null for 0. */
void *arena_allocate(arena *memory, size_t count, size_t size);

/* Points `pointer` at `count` zeroed items of its type, and yields a status. */
#define ARENA_NEW(memory, pointer, count, err)                                                     \
    ALLOCATED((pointer) = arena_allocate(memory, count, sizeof(__typeof__(*(pointer)))), err)

/* Returns `items`, or a larger copy, with room for one more after `count`; null if memory has run
 * out. The array must have been grown from empty by this function alone. */
void *arena_grow(arena *memory, void *items, size_t count, size_t size);

/* Makes room for one more item in a LIST_OF that began empty, and yields a status. */
#define ARENA_GROW(memory, list, err)                                                              \
    ALLOCATED((list).items = arena_grow(memory, (list).items, (list).count,                        \
                                        sizeof(__typeof__(*(list).items))),                        \
              err)

/* Each returns a new string, or null if memory has run out. */
char *arena_text(arena *memory, const char *text, size_t length);
char *arena_format(arena *memory, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Returns how many bytes it has taken. */
size_t arena_size(const arena *memory);

/* Frees everything, and leaves the arena empty. */
void arena_release(arena *memory);

#endif
