/* Joins two vessels' parts at a pair of ports. */
#ifndef SERVICE_VESSEL_MERGE_H
#define SERVICE_VESSEL_MERGE_H

#include "service/vessel/ports.h"
#include "service/vessel/section.h"

/* One of the two. The motions of both are in the same frame. */
typedef struct mate {
    const char *id;
    const assembly *built;
    section parts; /* Of the whole vessel. The merge uses it up. */
    const port *port;
} mate;

/* Snaps `absorbed` onto `kept` by the shortest turn, each bent as it is, and joins them by a rigid
 * edge, which comes last. The result is in the design axes of `kept`, whose parts come first, and
 * has only those effects of `absorbed` that are on a part. Unless `kept` is `held` in place, the
 * whole then has the centre of mass and momenta that the two had. A result past the limits of a
 * vessel gives STATUS_CONFLICT. */
status merge_mates(mate *kept, mate *absorbed, bool held, section *merged, arena *memory,
                   error *err);

#endif
