/* Where the ground is for a vessel. It is a sphere, raised around the site where the vessel last
 * stood; elsewhere, a body with an ocean has water at its radius. */
#ifndef SERVICE_WORLD_GROUND_H
#define SERVICE_WORLD_GROUND_H

#include "physics/scene/scene.h"
#include "service/world/residents.h"

/* Returns whether the vessel meets the ground with its parts, in physics, and not as a point. */
bool ground_is_solid_for(const world *live, const vessel_record *record);

/* Returns whether `fixed`, in the body's turning axes, is over or under the site. */
bool ground_site_holds(const path_record *site, vec3 fixed);

/* Returns what is under a vessel whose centre of mass is at `position`, in inertial axes. */
terrain ground_under(const vessel *craft, vec3 position, double time);

/* Returns the pinned path, at rest, of a vessel that is in the pose and on that footing. */
path_record ground_site(const vessel *craft, const pose *at, footing stands_on, double time);

/* Lowers the site's ground, if the vessel's parts would be in it: a packed one lands as a point. */
void ground_make_room(const assembly *built, const body *centre, quat rotation, path_record *site);

/* Returns the distance [m] from its body within which a vessel on `orbit` must be awake. */
double ground_waking_radius(const vessel *craft, const body *centre, const conic *orbit);

/* Before a step: forgets a site that the vessel has passed under, and takes up that of a physical
 * neighbour as it comes down on it. */
status ground_update_site(world *live, vessel *craft, error *err);

#endif
