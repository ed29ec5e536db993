/* What the world tells its career, and asks of it. Contracts and alarms each keep a time before
 * which nothing can happen to them, and hear of every vessel that changes, so they read no vessel
 * while all is quiet. In a prediction none of this does anything. */
#ifndef SERVICE_CAREER_CAREER_H
#define SERVICE_CAREER_CAREER_H

#include "service/world/residents.h"

/* Returns when career_arrive must next be called, which is not before now, or INFINITY. */
double career_next_time(const world *live);

/* Does all that is due now: the day's upkeep, then contracts and alarms in order of id. */
status career_arrive(world *live, error *err);

/* The same for what a write has brought about, as before a commit. */
status career_settle(world *live, error *err);

/* Tells of a vessel that has changed, or is about to. */
status career_note_vessel(world *live, vessel *craft, error *err);

/* Tells of one that is leaving memory. */
void career_forget_vessel(world *live, vessel *craft);

/* Tells of an event that has just been logged. */
status career_note_event(world *live, const event_record *event, error *err);

/* Writes what has changed. The vessels that it was told of may then leave memory. */
status career_flush(world *live, error *err);

#endif
