/* Active contracts as time passes. Each keeps a time before which no vessel meets its conditions.
 * A vessel that changes can only bring that nearer; when it comes, the vessels are asked again. */
#ifndef SERVICE_CAREER_CONTRACTS_H
#define SERVICE_CAREER_CONTRACTS_H

#include "service/career/agenda.h"

/* Returns when the first needs contracts_arrive, or INFINITY. */
double contracts_next_time(const agenda *open);

/* Takes account of a vessel that has changed. */
status contracts_see_vessel(world *live, agenda *open, const vessel *craft, error *err);

/* Completes those whose conditions are met now, and then fails those whose deadline has come. */
status contracts_arrive(world *live, agenda *open, error *err);

/* Completes or fails the active contract `id` now, whatever its conditions. */
status contracts_close(world *live, agenda *open, const char *id, contract_status ending,
                       error *err);

#endif
