/* Puts parts where their nodes meet, and edges' anchors where their parts do. */
#ifndef SERVICE_VESSEL_SNAP_H
#define SERVICE_VESSEL_SNAP_H

#include "service/vessel/graph.h"

/* Gives every part a position and a rotation, and every edge an anchor. A child with no position,
 * on an edge that names both nodes, is moved so that they meet; unless it has a rotation, it is
 * also turned the shortest way from its parent's, so that they face each other. */
status snap_structure(structure_record *structure, const graph *joined, const part_traits *traits,
                      arena *memory, error *err);

#endif
