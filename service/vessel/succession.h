/* Who is who after a cut. Each id, the vessel's own and those docked to it, goes to the piece that
 * holds its control part, or else most of its mass. A piece with the vessel's own id keeps that.
 * Any other is led by the id that stands highest in it by the same rule, unless the parts that no
 * id claims stand higher, when it is a new vessel. The other ids in a piece stay docked to it. */
#ifndef SERVICE_VESSEL_SUCCESSION_H
#define SERVICE_VESSEL_SUCCESSION_H

#include "service/vessel/cut.h"

/* What decides which of two sets of parts keeps an id. */
typedef struct standing {
    bool survives, controlled;
    double mass; /* [kg] */
} standing;

/* Returns that of a whole vessel. */
standing standing_of(const assembly *built);
bool standing_is_above(standing a, standing b);

typedef struct heir {
    bool keeps_id;
    const char *undocked; /* The id that leads it, if that was docked. */
} heir;

/* Gives an heir for each piece of `built`. An undocked piece gets its own ids and design axes back,
 * and in every piece only the ids that stay docked are left as homes. */
status succession_settle(const assembly *built, piece_list pieces, heir **heirs, arena *memory,
                         error *err);

#endif
