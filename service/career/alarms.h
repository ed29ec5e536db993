/* Pending alarms as time passes. One that waits for an event keeps the time that was predicted for
 * it, or else a time at which to look further. */
#ifndef SERVICE_CAREER_ALARMS_H
#define SERVICE_CAREER_ALARMS_H

#include "service/career/agenda.h"

/* Returns when the first needs alarms_arrive, or INFINITY. */
double alarms_next_time(const agenda *open);

/* Has those that wait for an event of the vessel `id` predicted again. */
void alarms_doubt(const world *live, agenda *open, const char *id);

/* Takes account of an event that has just been logged. */
void alarms_see_event(const world *live, agenda *open, const event_record *event);

/* Predicts those that need it, and fires those that are due. */
status alarms_arrive(world *live, agenda *open, error *err);

#endif
