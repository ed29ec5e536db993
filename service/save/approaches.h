/* A vessel's closest approaches to another vessel or a body. */
#ifndef SERVICE_SAVE_APPROACHES_H
#define SERVICE_SAVE_APPROACHES_H

#include "schema/records/request.h"
#include "service/world/world.h"

/* Gives a page of approach_view, in order of time. */
status approaches_list(world *live, const char *id, const approaches_query *query, page *approaches,
                       arena *memory, error *err);

#endif
