/* Touches are found along the paths of free flight, and a hard blow throws a mechanism far off its
 * own, perhaps through something else. So a group that is hit that hard is first solved only to see
 * where its members go. */
#include "physics/scene/troupe.h"

/* [m] A bound on leeway, since a link of many parts may be far thinner than its box. */
static const double MOST_LEEWAY = 0.5;

/* Returns how far [m] it may stray unswept: half its thinnest link's thickness, so that whatever it
 * runs into still pushes it out on the side that it came from. */
static double leeway_of(const mechanism *thing) {
    double leeway = MOST_LEEWAY;
    for (size_t i = 0; i < thing->frame->node_count; i++) {
        vec3 centre, half_size;
        collider_bounds(thing->shapes[i], QUAT_IDENTITY, &centre, &half_size);
        leeway = fmin(leeway, fmin(half_size.x, fmin(half_size.y, half_size.z)));
    }
    return leeway;
}

bool stage_is_too_far(const scene *stage, uint32_t index, double speed) {
    double distance = speed * stage->def.duration;
    return distance > TOUCH_MARGIN && distance > leeway_of(&stage->def.mechanisms[index]);
}

/* Returns whether it has one. */
static bool find_swerve(const troupe *cast, size_t place) {
    const scene *stage = cast->stage;
    uint32_t index = cast->members[place];
    const mechanism *thing = &stage->def.mechanisms[index];
    double h = stage->def.duration;
    vec3 frame = troupe_group(cast, index)->frame_acceleration;
    vec3 swept = vec3_add_scaled(cast->own->players.items[place].pace, h,
                                 vec3_subtract(thing->acceleration, frame));
    vec3 solved =
        vec3_scale(1 / h, cast->batch.bodies[troupe_first_body(cast, index)].shift.velocity);
    vec3 swerve = locks_clear(thing->move_locks, vec3_subtract(solved, swept));
    bool far = !thing->guided && stage_is_too_far(stage, index, vec3_length(swerve));
    stage->motions.items[index].swerve = far ? swerve : (vec3){0, 0, 0};
    return far;
}

bool stage_rehearse(scene *stage, bool *swerved) {
    *swerved = false;
    for (size_t i = 0; i < stage->group_order.count; i++) {
        contact_group *group = &stage->groups.items[stage->group_order.items[i]];
        if (!group->violent) {
            continue;
        }
        troupe cast;
        scene_task task = {TASK_GROUPS, i, 1};
        if (!troupe_solve(&cast, stage, stage->workers.items, task, true)) {
            return false;
        }
        group->failed = false;
        for (size_t place = 0; place < group->size; place++) {
            *swerved = find_swerve(&cast, place) || *swerved;
        }
    }
    return true;
}
