/* Each part is cut by the plane that touches the sea above or below its middle. */
#include "physics/collision/immersion.h"

#include "physics/collision/ground.h"
#include "physics/collision/slice.h"
#include "physics/collision/tree.h"

/* Returns what is wet of `shape`, with its arm in the shape's own axes. */
static immersion immerse(const convex *shape, vec3 up, double level) {
    if (level >= vec3_dot(convex_support(shape, up), up) + shape->rounding) {
        return (immersion){.volume = shape->volume, .arm = shape->centroid};
    }
    slice wet = slice_below(shape, up, level);
    if (!(wet.volume > 0)) {
        return (immersion){0};
    }
    /* A mesh is its hull, thinned to its own volume, and drawn to its own centroid as it sinks. */
    double volume = shape->fill * wet.volume;
    vec3 centroid = vec3_scale(1 / wet.volume, wet.moment);
    return (immersion){.volume = volume,
                       .arm = vec3_add_scaled(centroid, volume / shape->volume, shape->bias),
                       .waterline = shape->fill * greater(wet.area, 0)};
}

bool immersion_find(ground_shape sea, const collider *body, transform place,
                    immersion_list *found) {
    if (!(ground_height(&sea, place.position) < collider_reach(body))) {
        return true;
    }
    mat3 axes = axes_of(place.rotation);
    for (const tree_part *part = body->parts; part < body->parts + body->count; part++) {
        vec3 centre = vec3_add(place.position, axes_outward(&axes, part->centre));
        double level = -ground_height(&sea, centre);
        if (level <= -convex_size(part->shape)) {
            continue;
        }
        placed_convex placed = tree_part_place(part, (vec3){0, 0, 0}, &axes);
        vec3 up = mat3_apply(placed.axes, ground_normal(&sea, centre));
        immersion wet = immerse(part->shape, up, level);
        wet.part = part->id;
        wet.arm = placed_point(&placed, wet.arm);
        if (wet.volume > 0 && !ARRAY_ADD(*found, wet)) {
            return false;
        }
    }
    return true;
}
