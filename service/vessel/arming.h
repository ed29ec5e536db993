/* What a design need not spell out about a part's components: a `stage` on the part serves those
 * that have none, and a catalogue's decoupler cuts the edge at the part's `top` node. Both are
 * written into copies of the components, which the part then has as its own. */
#ifndef SERVICE_VESSEL_ARMING_H
#define SERVICE_VESSEL_ARMING_H

#include "schema/base/name_map.h"
#include "schema/records/vessel.h"

/* Maps the id of each part that has an edge at its `top` node to that edge. */
status arming_find_tops(edge_list edges, name_map *tops, error *err);

/* `traits` are the part's, resolved. */
status arming_complete(part_record *part, part_traits *traits, const name_map *tops, arena *memory,
                       error *err);

#endif
