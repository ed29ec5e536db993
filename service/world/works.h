/* A vessel's components across a change of anchor: the old anchor's flows are poured into the
 * tanks, and the components then say what the new one will use, make and push with. */
#ifndef SERVICE_WORLD_WORKS_H
#define SERVICE_WORLD_WORKS_H

#include "service/components/component.h"
#include "service/world/propagators.h"

typedef struct works {
    world *live;
    vessel *craft;
    loading loaded;
    double *shares;  /* By process, as last balanced. */
    double page_end; /* Until which they hold. */
} works;

/* Returns whether a new anchor needs the vessel's parts, for its components. */
bool works_are_in_use(const vessel_record *record);

/* Brings the tanks and any burn up to now. The caller must then give the vessel a new anchor. */
status works_unload(world *live, vessel *craft, error *err);

/* Gives the draft its economy, with every share still to be found. */
status works_load(works *job, draft *next, error *err);

/* Finds the shares in the light along the path of `guess`, and gives `next` the thrust of them. */
status works_balance(works *job, const draft *guess, draft *next, error *err);

/* Returns whether they would be worth finding again, along the path that the thrust gives. */
bool works_follow_light(const draft *next);

/* Tells the components their shares. Sets `again` if that changes what they would load. */
status works_start(works *job, draft *next, bool *again, error *err);

/* Tells whether the anchor's economy is the one that the vessel's parts give, as it may not be
 * after a hand edit or a change of fields. */
status works_are_current(world *live, vessel *craft, bool *current, arena *scratch, error *err);

/* Returns when the mass, a component or a burn next calls for a new anchor, or INFINITY. */
double works_limit(const vessel_record *record);

/* Returns the share of its mass by which the vessel has changed since its anchor. */
double works_mass_drift(const vessel_record *record, double time);

#endif
