#include "service/career/career.h"

double career_next_time(const world *live) {
    (void)live;
    return INFINITY;
}

status career_arrive(world *live, error *err) {
    (void)live;
    (void)err;
    return STATUS_OK;
}
