/* A vessel's passages through shadows, found by the search that lights its panels. */
#ifndef SERVICE_SAVE_ECLIPSES_H
#define SERVICE_SAVE_ECLIPSES_H

#include "schema/records/request.h"
#include "service/world/world.h"

/* Gives a page of eclipse_view, in order of their starts. */
status eclipses_list(world *live, const char *id, const span_query *query, page *eclipses,
                     arena *memory, error *err);

#endif
