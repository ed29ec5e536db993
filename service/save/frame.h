/* What a game client draws: the vessels near one, with the pose of each island. */
#ifndef SERVICE_SAVE_FRAME_H
#define SERVICE_SAVE_FRAME_H

#include "schema/records/stream.h"
#include "service/world/world.h"

/* Gives, as of now, the vessels whose centres of mass are `within` [m] of that of `near`, or
 * of its carrier. Wrecks are left out, and a vessel with no place has nothing near it. Only those
 * whose paths reach its height are read. If there is no such vessel it gives STATUS_NOT_FOUND, and
 * an empty frame. */
status frame_describe(world *live, const char *near, double within, frame_view *frame,
                      arena *memory, error *err);

#endif
