/* A radix sort of 64-bit words, least significant byte first. */
#ifndef PHYSICS_COLLISION_RADIX_H
#define PHYSICS_COLLISION_RADIX_H

#include <stddef.h>
#include <stdint.h>

/* Sorts `words` by their bits from `first_bit` up, and keeps the order of ties. `spare` has room
 * for as many. A byte in which they all agree costs nothing. */
void radix_sort(uint64_t *words, uint64_t *spare, size_t count, unsigned first_bit);

#endif
