/* Gives a vessel other parts, without moving any of them: what splitting, docking and swapping a
 * part have in common. Momenta are summed from the parts, so they are kept to round-off. */
#ifndef SERVICE_WORLD_REFIT_H
#define SERVICE_WORLD_REFIT_H

#include "service/world/residents.h"

/* A vessel at one instant, part by part. */
typedef struct vessel_motion {
    const body *body;
    state_vector origin; /* Relative to `body`, in inertial axes. */
    rigid_motion *parts; /* Each one's design axes and their origin, relative to `origin`. */
    path_record path;    /* If this is pinned, so is whatever is made from it. */
    path_record *site;
    footing stands_on;
    simulation_state simulation;
} vessel_motion;

/* Gives the motion now of a vessel that has parts and a place, and loads its detail. */
status refit_read(world *live, vessel *craft, vessel_motion *motion, arena *memory, error *err);

/* Makes a resident with no parts and no place yet, for refit_vessel, and no event. It is handled as
 * `parent` is, and gets the save's next free id. */
status refit_spawn(world *live, const vessel *parent, const char *name, vessel **spawned,
                   error *err);

/* Replaces the vessel's parts and graph by copies of `structure`'s, whose islands are not read, and
 * restarts it with those parts moving as `motion` says. An island takes the place of its first
 * part, and the momenta of them all; the whole is then moved so that its centre of mass is theirs.
 * Any mass override is cleared. The caller first sets the vessel's effects; those that name a part
 * or point are placed again, and one that names a missing part is dropped. The vessel may have had
 * no place. The store is written at the next flush. A refusal changes nothing. */
status refit_vessel(world *live, vessel *craft, const structure_record *structure,
                    const vessel_motion *motion, error *err);

/* Leaves the vessel with no parts and no place, docked to `carrier`. */
status refit_absorb(world *live, vessel *craft, const char *carrier, error *err);

/* Destroys the vessel where it is. It keeps its records. */
status refit_wreck(world *live, vessel *craft, error *err);

#endif
