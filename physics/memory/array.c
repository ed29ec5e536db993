#include "physics/memory/array.h"

#include <stdint.h>
#include <string.h>

enum { ALIGNMENT = 64, LEAST_CAPACITY = 8 };

bool array_grow(void *items, size_t count, size_t *capacity, size_t wanted, size_t size) {
    size_t grown = wanted + wanted / 2 + LEAST_CAPACITY;
    void *old = NULL;
    void *larger = NULL;
    if (wanted > SIZE_MAX / 4 / size || posix_memalign(&larger, ALIGNMENT, grown * size) != 0) {
        return false;
    }
    memcpy(&old, items, sizeof old);
    if (old) {
        memcpy(larger, old, count * size);
    }
    free(old);
    memcpy(items, &larger, sizeof larger);
    *capacity = grown;
    return true;
}
