/* Carries a walk over runs of cycles that differ only smoothly, without walking them. Which runs
 * those are depends on the economy and the track alone. */
#ifndef SERVICE_RESOURCES_SKIP_H
#define SERVICE_RESOURCES_SKIP_H

#include "service/resources/walk.h"

typedef struct skipper skipper;

/* Only this allocates. `course` must outlive the result. */
status skipper_open(walk_course *course, skipper **opened, arena *memory, error *err);

/* Forgets all, for a walk that starts again. */
void skipper_rewind(skipper *skips);

/* Turns the walker's page, and watches what happens. */
void skipper_turn(skipper *skips, walk *walker);

/* Returns whether the walker is at the end of a whole cycle, and skipper_try must come next. */
bool skipper_is_due(const skipper *skips);

/* Moves the walker to a later dusk, if that is safe. No news lies between. */
void skipper_try(skipper *skips, walk *walker);

/* Returns whether `time` lies in a skip that the walker has just made. */
bool skipper_covers(const skipper *skips, double time);

/* For such a time, returns a walk on its page. It lasts until the next call. */
const walk *skipper_look(skipper *skips, double time);

#endif
