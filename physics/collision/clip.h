/* Where two facets face each other. */
#ifndef PHYSICS_COLLISION_CLIP_H
#define PHYSICS_COLLISION_CLIP_H

#include "physics/collision/manifold.h"

/* Marks the corners of what two facets share, seen along the normal of `found`. The one at index
 * `frame` is a polygon that faces the other, which is cut to it. A corner that is outside by under
 * `slop` [m] is not cut, so equal faces that jostle keep their features. */
void clip_to_polygon(const facet facets[2], unsigned frame, double slop, manifold *found);

/* Marks the ends of the length that two segments share, where they are within `width` [m] of each
 * other as seen along the normal. */
void clip_segments(const facet facets[2], double width, double slop, manifold *found);

#endif
