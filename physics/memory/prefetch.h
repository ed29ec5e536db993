/* Asks for memory before it is needed. A short loop of these waits for many places at once, where
 * the long loop that uses them would wait for each in turn. */
#ifndef PHYSICS_MEMORY_PREFETCH_H
#define PHYSICS_MEMORY_PREFETCH_H

#include <stddef.h>

/* GCC drops a call to a function that only prefetches, so each such function must be inlined. */
#define PREFETCH_INLINE static inline __attribute__((always_inline))

/* `size` is a constant. Nothing is read, so the bytes need not be there. */
PREFETCH_INLINE void prefetch(const void *start, size_t size) {
    enum { FOR_READING = 0, SECOND_LEVEL = 2 }; /* What is asked for may outgrow the first. */
    const size_t line = 64;
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += line) {
        __builtin_prefetch((const char *)start + offset, FOR_READING, SECOND_LEVEL);
    }
    __builtin_prefetch((const char *)start + size - 1, FOR_READING, SECOND_LEVEL);
}

/* Asks for the members of a struct from `first` to `last`. */
#define PREFETCH_MEMBERS(record, first, last)                                                      \
    prefetch(&(record).first,                                                                      \
             (size_t)((const char *)(&(record).last + 1) - (const char *)&(record).first))

#endif
