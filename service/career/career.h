/* The career's place in the passing of time. */
#ifndef SERVICE_CAREER_CAREER_H
#define SERVICE_CAREER_CAREER_H

#include "service/world/world.h"

/* Returns when the career next has something to do, or INFINITY. */
double career_next_time(const world *live);

/* Does it, with the world at that time. */
status career_arrive(world *live, error *err);

#endif
