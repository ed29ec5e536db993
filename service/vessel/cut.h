/* Takes edges and parts out of a vessel, and sorts what is left into pieces that each assemble.
 * The work is in proportion to the vessel's size, however many pieces there are. */
#ifndef SERVICE_VESSEL_CUT_H
#define SERVICE_VESSEL_CUT_H

#include "service/vessel/section.h"

typedef struct piece {
    section parts;
    LIST_OF(uint32_t) sources; /* By part: its index before the cut. */
    bool destroyed;            /* It is one part, which the cut destroys. */
    bool island_split;         /* It holds more than one fragment of some island. */
} piece;

typedef LIST_OF(piece) piece_list;

/* What a cut does, by index. */
typedef struct cut_plan {
    bool *severed;      /* By edge. */
    bool *destroyed;    /* By part. */
    uint32_t *piece_of; /* By part. */
    size_t piece_count;
} cut_plan;

/* Starts a plan that cuts nothing. The caller marks edges and parts, and then completes it. */
status cut_plan_start(const graph *joined, cut_plan *plan, arena *memory, error *err);

/* Severs the edges of destroyed parts too, and numbers the pieces in order of their first parts. */
void cut_plan_complete(const graph *joined, cut_plan *plan);

/* Deals `whole` out into pieces, keeping its order. Pipes between pieces are dropped, and so are
 * effects that are on no part. A decoupler forgets an edge that is not in its piece. */
status cut_section(const section *whole, const graph *joined, const cut_plan *plan,
                   piece_list *pieces, arena *memory, error *err);

#endif
