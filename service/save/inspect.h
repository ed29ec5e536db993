/* Questions about a save as it was last committed. None changes it. */
#ifndef SERVICE_SAVE_INSPECT_H
#define SERVICE_SAVE_INSPECT_H

#include "schema/records/request.h"
#include "service/world/world.h"

status inspect_state(world *live, const char *id, const state_query *query, state_view *state,
                     arena *memory, error *err);

/* Pages of listed_state. Vessels that have no state so early are left out, so a page may be short.
 */
status inspect_states(world *live, const states_query *query, page *states, arena *memory,
                      error *err);

/* Pages of vessel_view. */
status inspect_vessels(world *live, page_query query, page *vessels, arena *memory, error *err);

/* Pages of part_record, with the catalogue's traits and the defaults filled in. */
status inspect_parts(world *live, const char *id, page_query query, page *parts, arena *memory,
                     error *err);

/* Pages of island_view. */
status inspect_islands(world *live, const char *id, page_query query, page *islands, arena *memory,
                       error *err);
status inspect_graph(world *live, const char *id, graph_record *result, arena *memory, error *err);

/* Pages of body_record, each with its sphere of influence. */
status inspect_bodies(world *live, page_query query, page *bodies, arena *memory, error *err);
status inspect_body_state(world *live, const char *name, const body_query *query,
                          body_state_view *state, arena *memory, error *err);

/* Pages of event_record. */
status inspect_events(world *live, const events_query *query, page *events, arena *memory,
                      error *err);

#endif
