#include "service/vessel/posture.h"

#include <string.h>

#include "physics/joints/whole.h"

static size_t island_count(const assembly *built) {
    return built->structure.islands.count;
}

/* Gives each island's motion from the centre of mass, when they all move as one rigid whole. */
static void move_rigidly(const assembly *built, quat rotation, vec3 angular_momentum,
                         rigid_motion *links) {
    for (size_t i = 0; i < island_count(built); i++) {
        transform bend = built->postures[i];
        vec3 centre = transform_point(bend, built->island_masses[i].center);
        links[i] = (rigid_motion){
            .position = quat_rotate(rotation, vec3_subtract(centre, built->whole.center)),
            .rotation = i == built->main ? rotation : quat_multiply(rotation, bend.rotation)};
    }
    whole_conform(built->island_masses, links, island_count(built), angular_momentum);
}

static transform design_axes(const assembly *built, const rigid_motion *links, size_t island) {
    vec3 arm = quat_rotate(links[island].rotation, built->island_masses[island].center);
    return (transform){vec3_subtract(links[island].position, arm), links[island].rotation};
}

transform posture_of(const assembly *built, const rigid_motion *links, size_t island) {
    if (island == built->main) {
        return TRANSFORM_IDENTITY;
    }
    transform bend = transform_compose(transform_inverse(design_axes(built, links, built->main)),
                                       design_axes(built, links, island));
    return (transform){vec3_tidy(bend.position), quat_tidy(bend.rotation)};
}

transform posture_place(const assembly *built, size_t part) {
    transform designed = part_pose(&built->structure.parts.items[part]);
    size_t island = built->island_of[part];
    if (island == built->main) {
        return designed;
    }
    return transform_compose(posture_is_moving(built) ? posture_of(built, built->links, island)
                                                      : built->postures[island],
                             designed);
}

vec3 posture_centre(const assembly *built) {
    if (!posture_is_moving(built)) {
        return built->whole.center;
    }
    const rigid_motion *main = &built->links[built->main];
    return vec3_subtract(built->island_masses[built->main].center,
                         quat_unrotate(main->rotation, main->position));
}

void posture_take(assembly *built, const rigid_motion *links) {
    if (island_count(built) < 2) {
        return;
    }
    for (size_t i = 0; i < island_count(built); i++) {
        built->postures[i] = posture_of(built, links, i);
        built->structure.islands.items[i].posture = i == built->main ? NULL : &built->postures[i];
    }
    assembly_sum_islands(built);
}

void posture_set_moving(assembly *built, bool moving) {
    for (size_t i = 0; i < island_count(built); i++) {
        built->structure.islands.items[i].motion =
            moving && island_count(built) > 1 ? &built->links[i] : NULL;
    }
}

bool posture_is_moving(const assembly *built) {
    return island_count(built) > 1 && built->structure.islands.items->motion;
}

void posture_links(const assembly *built, quat rotation, vec3 angular_momentum,
                   rigid_motion *links) {
    if (!posture_is_moving(built)) {
        move_rigidly(built, rotation, angular_momentum, links);
        return;
    }
    quat main = built->links[built->main].rotation;
    memmove(links, built->links, island_count(built) * sizeof *links);
    if (!quat_equal(main, rotation)) {
        whole_turn(links, island_count(built), quat_multiply(rotation, quat_inverse(main)));
        links[built->main].rotation = rotation;
    }
    whole_conform(built->island_masses, links, island_count(built), angular_momentum);
}

void posture_normalise(assembly *built) {
    for (rigid_motion *link = built->links; link < built->links + island_count(built); link++) {
        *link = (rigid_motion){vec3_tidy(link->position), quat_tidy(link->rotation),
                               vec3_tidy(link->velocity), vec3_tidy(link->angular_velocity)};
    }
}
