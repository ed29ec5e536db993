/* Two vessels that become one. The one that is absorbed keeps its id, its name and its past, and
 * its `docked_to` always names the vessel that holds its parts. separation.h undoes it. */
#ifndef SERVICE_WORLD_DOCKING_H
#define SERVICE_WORLD_DOCKING_H

#include "service/vessel/ports.h"
#include "service/world/residents.h"

/* Docks two awake vessels if a port of each can capture the other now. One of them then has no
 * parts and no place. Ports that have parted are armed again here, once they are seen out of range,
 * so it must be asked from further out than any capture range. */
status docking_capture(world *live, vessel *first, vessel *second, bool *docked, error *err);

/* Lists the ports of two vessels that have parts and places, as groups 0 and 1. */
status docking_list_ports(world *live, vessel *const pair[2], port_list *ports, arena *memory,
                          error *err);

/* Docks them at a free port of each, however far apart those are, and logs it. The id that is kept
 * is that of the one that is pinned, else has a control part, else is heavier, else sorts first. A
 * result past the limits of a vessel gives STATUS_CONFLICT, and changes nothing. */
status docking_join(world *live, vessel *const pair[2], const port *const ports[2], arena *memory,
                    error *err);

#endif
