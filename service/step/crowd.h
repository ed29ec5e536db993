/* Which physical vessels are near each other, and so who must wake and who may sleep.
 *
 * Vessels whose bounding spheres come near within a step are linked. A linked set is awake or
 * asleep as one, and may sleep only while none of them can move against another. The rule is
 * applied at every grid step. When all sleep, steps are skipped until two could be near; that
 * changes nothing, and so is never stored. */
#ifndef SERVICE_STEP_CROWD_H
#define SERVICE_STEP_CROWD_H

#include "service/step/arrays.h"

/* Before a step: finds the links, if anything could come of them, and wakes whom it must. */
status crowd_wake(world *live, error *err);

/* After it: docks the linked vessels whose ports have met, and puts the calm to sleep. */
status crowd_dock(world *live, error *err);
status crowd_sleep(world *live, error *err);

/* With none awake: sets the world's `crowd_step`. */
void crowd_schedule(world *live);

/* Returns whether the vessel pushes others in physics, and is not pushed. */
bool crowd_is_guided(const vessel *craft);

#endif
