/* Proves that the light is enough: that every pool which panels feed fills again and again, and
 * never runs out. All else then runs at a steady rate, and those pools forget their past each time
 * that they fill. So any later page is found by replaying only the last few orbits. */
#ifndef SERVICE_RESOURCES_PLENTY_H
#define SERVICE_RESOURCES_PLENTY_H

#include "service/resources/walk.h"

typedef struct plenty plenty;

/* Only this allocates. `course` must outlive the result. */
status plenty_open(walk_course *course, plenty **opened, arena *memory, error *err);

/* Tries the proof from the walker's page. Returns the time [s] up to which it holds, which may be
 * INFINITY, or else -INFINITY. No news lies before then, and no share but a producer's changes. */
double plenty_prove(plenty *proof, const walk *origin);

/* Returns a walk on the page that holds `time`, which is from the start of the page on which the
 * proof was made up to its end. It lasts until the next call. */
const walk *plenty_look(plenty *proof, const walk *origin, double time);

#endif
