/* Finds the few of a crowd that come near an observer, without making the rest resident.
 *
 * Background vessels on conics are kept as blips. A sweep places them all at once, and lists those
 * that could reach an observer's beacon in the next minute or so. Each is made resident as its time
 * comes, and handed back once it is clear. While all are far off there is a lull, with no sweeps.
 * Like the looks, none of this changes the story. */
#ifndef SERVICE_WORLD_RADAR_H
#define SERVICE_WORLD_RADAR_H

#include "service/world/residents.h"

status radar_start(world *live, error *err);

/* These need a radar that has been started. */

/* Reads the stored vessels whose distance from `centre` is ever in `heights`, unless that was done
 * before. Residents are left out, so the caller must look at them. */
status radar_cover(world *live, const body *centre, shell heights, error *err);

/* Has the next step see whether the observers are still near their beacons. */
void radar_doubt(world *live);

/* Has the next step sweep. */
void radar_upset(world *live);

/* Offers a background vessel on a conic, which has just been looked at. Gives the time [s] by which
 * it must be looked at again: INFINITY if the radar has taken it over. */
status radar_offer(world *live, const vessel *craft, double *look_by, error *err);

/* Does the work of grid step `index`, which is now. */
status radar_step(world *live, int64_t index, error *err);

/* Then gives each vessel that must be looked at in that step, and at last null. */
status radar_next_arrival(world *live, int64_t index, vessel **craft, error *err);

/* These take a world with none. */

void radar_stop(world *live);

/* Returns the grid step at which the radar next has work, which may be past, or INT64_MAX. */
int64_t radar_next_step(const world *live);

/* Returns whether it has taken the vessel over. */
bool radar_has(const world *live, const vessel *craft);

/* Forgets the vessel's blip, as it is removed or its path has changed. */
void radar_forget(world *live, const vessel *craft);

/* A resident as the beacons see it now, which spares a look most of the observers. */
typedef struct radar_view {
    const body *centre; /* Null if they can say nothing. */
    state_vector state;
    double pull;
    double lasting; /* [s] */
} radar_view;

radar_view radar_view_of(const world *live, const vessel *craft);

/* Returns whether the observer with that index stays out of range for as long as the view lasts. */
bool radar_rules_out(const world *live, const radar_view *view, size_t observer);

#endif
