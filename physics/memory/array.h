/* Arrays that keep their memory when they are emptied, so that a steady step allocates nothing. */
#ifndef PHYSICS_MEMORY_ARRAY_H
#define PHYSICS_MEMORY_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* All zeros is empty. Items are aligned for the widest vector, and are freed with free. */
#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count, capacity;                                                                    \
    }

/* Each yields false, and changes nothing, if memory has run out. New items are not cleared. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) <= (array).capacity || array_grow(&(array).items, (array).count, &(array).capacity,  \
                                                wanted, sizeof(__typeof__(*(array).items))))
#define ARRAY_RESIZE(array, wanted)                                                                \
    (ARRAY_RESERVE(array, wanted) && ((array).count = (wanted), true))
#define ARRAY_ADD(array, ...)                                                                      \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

/* `items` is the address of the array's pointer. */
bool array_grow(void *items, size_t count, size_t *capacity, size_t wanted, size_t size);

#endif
