/* How wall time becomes save time. Each second of it is counted once: `counted_until` and `owed`
 * change in one transaction, and `owed` falls in those that move the save on. */
#ifndef SERVICE_HOST_CLOCK_H
#define SERVICE_HOST_CLOCK_H

#include "schema/records/clock.h"

#define CLOCK_UNSTARTED ((clock_record){.counted_until = NAN, .last_from = NAN})

/* Every `calendar` is the present Unix time [s]. */

/* Has a running clock that has never counted start from now. */
void clock_start(clock_record *clock, double calendar);

/* Returns whether it counted so lately that a service must be following it. */
bool clock_is_followed(const clock_record *clock, double calendar);

/* Adds to what a running clock owes the wall time since it last counted, and returns the save time
 * [s] that `max_catch_up` cut off. A calendar that has gone back counts nothing until it is past
 * where it was, since it may be about to be put right. */
double clock_count(clock_record *clock, double calendar);

/* Gives `edited` the books of `before`, settled at the old rate. */
void clock_edit(clock_record before, clock_record *edited, double calendar);

#endif
