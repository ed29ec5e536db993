/* A vessel's path over a span of time: stored history up to now, and a forecast from there. */
#ifndef SERVICE_SAVE_TRAJECTORY_H
#define SERVICE_SAVE_TRAJECTORY_H

#include "schema/records/request.h"
#include "service/world/world.h"

status trajectory_trace(world *live, const char *id, const trajectory_query *query,
                        trajectory_view *path, arena *memory, error *err);

#endif
