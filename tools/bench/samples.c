#include "tools/bench/samples.h"

#include <math.h>
#include <stdlib.h>

status samples_add(samples *all, double value, arena *memory, error *err) {
    TRY(ARENA_GROW(memory, *all, err));
    all->items[all->count++] = value;
    return STATUS_OK;
}

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double samples_quantile(samples all, double share) {
    if (all.count == 0) {
        return NAN;
    }
    qsort(all.items, all.count, sizeof *all.items, compare);
    return all.items[lround(share * (double)(all.count - 1))];
}
