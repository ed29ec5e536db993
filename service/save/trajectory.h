/* A vessel's path over a span of time: stored history up to now, and a forecast from there. */
#ifndef SERVICE_SAVE_TRAJECTORY_H
#define SERVICE_SAVE_TRAJECTORY_H

#include "schema/records/request.h"
#include "service/save/itinerary.h"

/* Also gives the tracks that the path was sampled from. */
status trajectory_trace(world *live, const char *id, const trajectory_query *query,
                        trajectory_view *path, itinerary *route, arena *memory, error *err);

#endif
