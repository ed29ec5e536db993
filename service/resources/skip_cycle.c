#include "service/resources/skip_cycle.h"

#include <math.h>

#define PATTERN_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

void cycle_begin(const walk_course *course, const walk *walker, cycle_notes *notes) {
    *notes = (cycle_notes){.start = walker->start, .end = walker->start, .pools = notes->pools};
    for (size_t i = 0; i < course->economy->pools.count; i++) {
        double amount = walker->pools[i].amount;
        notes->pools[i] = (pool_cycle){amount, amount, amount, amount, .kept = 1, .emptied = NAN};
    }
}

void cycle_turn(walk_course *course, walk *walker, cycle_notes *notes) {
    double duration = walker->duration;
    notes->belied |= walker->belied;
    walk_turn(course, walker);
    notes->end = walker->start;
    notes->pages++;
    for (size_t i = 0; i < course->economy->pools.count; i++) {
        pool_cycle *pool = &notes->pools[i];
        double amount = walker->pools[i].amount;
        double capacity = course->economy->pools.items[i].capacity;
        if (amount != pool->last && (amount == 0 || amount == capacity)) {
            notes->pattern = (notes->pattern + 2 * i + (amount > 0) + 1) * PATTERN_MULTIPLIER;
        }
        if (walker->pools[i].emptied == walker->start) {
            pool->emptied = walker->start;
        }
        pool->dry += amount == 0 && pool->last == 0 ? duration : 0;
        pool->moved += fabs(amount - pool->last);
        pool->kept *= kept_factor(pool->last, amount, capacity);
        pool->least = fmin(pool->least, amount);
        pool->most = fmax(pool->most, amount);
        pool->last = amount;
    }
}

bool cycle_is_free(const pool_cycle *pool, double capacity) {
    return pool->least > 0 && pool->most < capacity;
}

bool cycles_match(const walk_course *course, const cycle_notes *a, const cycle_notes *b) {
    for (size_t i = 0; i < course->economy->pools.count; i++) {
        const pool_cycle *one = &a->pools[i], *other = &b->pools[i];
        double capacity = course->economy->pools.items[i].capacity;
        if ((one->least > 0) != (other->least > 0) ||
            (one->most < capacity) != (other->most < capacity) ||
            isnan(one->emptied) != isnan(other->emptied)) {
            return false;
        }
    }
    return a->pattern == b->pattern && a->belied == b->belied;
}
