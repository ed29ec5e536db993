#include "service/career/search.h"

#include <string.h>

#include "service/motion/replay.h"

enum { STRETCHES_A_STEP = 4 };

static const uint64_t SIGN_BIT = UINT64_C(1) << 63;

/* Numbers the doubles in their order. */
static uint64_t rank_of(double time) {
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static double time_of(uint64_t rank) {
    uint64_t bits = rank & SIGN_BIT ? rank & ~SIGN_BIT : ~rank;
    double time = 0;
    memcpy(&time, &bits, sizeof time);
    return time + 0.0;
}

/* Each try is at the roundest rank that lies between the ends. */
double search_turn(search_test *test, void *context, double low, double high) {
    uint64_t below = rank_of(low), above = rank_of(high);
    while (below + 1 < above) {
        int spare_bits = 63 - __builtin_clzll(below ^ (above - 1));
        uint64_t middle = (above - 1) >> spare_bits << spare_bits;
        *(test(context, time_of(middle)) ? &above : &below) = middle;
    }
    return time_of(above);
}

status pacer_open(const planets *all, const anchor_record *anchor, pacer *paces, arena *memory,
                  error *err) {
    TRY(track_of(all, anchor, &paces->path, memory, err));
    replay_rewind(&paces->path);
    paces->start = paces->end = anchor->start;
    return STATUS_OK;
}

double pacer_next(pacer *paces, double time) {
    while (paces->end <= time) {
        paces->start = paces->end;
        if (!replay_step(&paces->path, &paces->end)) {
            paces->end = INFINITY;
        }
    }
    for (int i = 1; i < STRETCHES_A_STEP; i++) {
        double cut = paces->start + (paces->end - paces->start) * i / STRETCHES_A_STEP;
        if (cut > time) {
            return cut;
        }
    }
    return paces->end;
}
