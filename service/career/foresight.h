/* Looks ahead for the event that an alarm waits for, on a copy of its vessel. */
#ifndef SERVICE_CAREER_FORESIGHT_H
#define SERVICE_CAREER_FORESIGHT_H

#include "schema/records/alarm.h"
#include "service/world/residents.h"

typedef struct foreseen {
    double expected; /* NaN if it was not found. */
    double reached;  /* How far the look got, if so. */
} foreseen;

/* Returns whether `event` is of the kind that the alarm waits for, whatever its vessel. */
bool foresight_is_awaited(const alarm_record *alarm, const event_record *event);

/* Looks as far as `until`, or less if the work would be too much or the vessel docks or undocks.
 * `holder` is the alarm's vessel, or its carrier. */
status foresight_look(world *live, const alarm_record *alarm, const vessel *holder, double until,
                      foreseen *seen, error *err);

#endif
