/* Disjoint sets of indices, each known by its lowest. At first parents[i] is i. */
#ifndef PHYSICS_MATH_DISJOINT_H
#define PHYSICS_MATH_DISJOINT_H

#include <stdint.h>

static inline uint32_t disjoint_find(uint32_t *parents, uint32_t index) {
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return index;
}

static inline void disjoint_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = disjoint_find(parents, a);
    b = disjoint_find(parents, b);
    parents[a > b ? a : b] = a < b ? a : b;
}

#endif
