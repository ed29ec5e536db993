/* How a vessel's islands stand to each other. Parts keep the places that they were designed with;
 * a posture says where the joints have since taken each island, so rest poses cannot creep. */
#ifndef SERVICE_VESSEL_POSTURE_H
#define SERVICE_VESSEL_POSTURE_H

#include "service/vessel/assembly.h"

/* Returns where the island's design axes are in the main island's, by `links`. */
transform posture_of(const assembly *built, const rigid_motion *links, size_t island);

/* Returns where a part's own axes are in the main island's design axes, as of the last step. */
transform posture_place(const assembly *built, size_t part);

/* Returns the centre of mass, likewise. */
vec3 posture_centre(const assembly *built);

/* Sets every island's posture by `links`, and sums the whole again. */
void posture_take(assembly *built, const rigid_motion *links);

/* Sets whether `built->links` are part of the vessel's stored state. */
void posture_set_moving(assembly *built, bool moving);
bool posture_is_moving(const assembly *built);

/* Gives each island's motion when the main one has `rotation`, and the whole `angular_momentum`:
 * the stored links moved as one to suit, or without them the rigid whole. */
void posture_links(const assembly *built, quat rotation, vec3 angular_momentum,
                   rigid_motion *links);

/* Turns -0.0 into 0.0 in the stored links, as storage does. */
void posture_normalise(assembly *built);

#endif
