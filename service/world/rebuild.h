/* Between vessels and sections: the steps that separation, docking and swapping share. */
#ifndef SERVICE_WORLD_REBUILD_H
#define SERVICE_WORLD_REBUILD_H

#include "service/vessel/ports.h"
#include "service/vessel/section.h"
#include "service/world/refit.h"

/* Takes the whole of a vessel that has parts and a place. `whole` shares `frame->parts`. */
status rebuild_read(world *live, vessel *craft, vessel_motion *frame, section *whole, arena *memory,
                    error *err);

/* Makes the vessel of `parts`, which move in `frame`, and docks to it every vessel that is home to
 * some of them. A refusal changes nothing. */
status rebuild_vessel(world *live, vessel *craft, const section *parts, const vessel_motion *frame,
                      arena *scratch, error *err);

/* Returns the centre of mass of `other` from that of `origin`, in inertial axes. */
state_vector rebuild_offset(const world *live, const vessel *origin, const vessel *other);

/* Adds the ports of a vessel with a detail to `ports`, with its centre of mass at `offset`. */
status rebuild_list_ports(const world *live, const vessel *craft, state_vector offset,
                          uint32_t group, port_list *ports, arena *memory, error *err);

#endif
