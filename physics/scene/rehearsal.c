/* Touches are found along the paths of free flight, and a hard blow throws a mechanism far off its
 * own, perhaps through something else. So a group that is hit that hard is first solved only to see
 * where its members go. */
#include "physics/scene/stage.h"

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

/* Returns whether `speed` [m/s] takes it past its leeway within the step. */
static bool is_too_far(const scene *stage, uint32_t index, double speed) {
    double distance = speed * stage->def.duration;
    return distance > TOUCH_MARGIN && distance > leeway_of(&stage->def.mechanisms[index]);
}

static bool mark_violent_groups(scene *stage) {
    bool any = false;
    for (size_t i = 0; i < stage->found.count; i++) {
        const uint32_t *ends = stage->found.items[i].key.mechanisms;
        for (int side = 0; side < 2 && ends[side] != CONTACT_GROUND; side++) {
            if (is_too_far(stage, ends[side], stage->contacts.items[i].speed)) {
                any = stage->groups.items[stage->actors.items[ends[side]].group].violent = true;
            }
        }
    }
    return any;
}

static bool rehearse_group(scene *stage, size_t place, bool converges) {
    contact_batch batch = stage_batch(stage, place, 1);
    contact_scratch *scratch = stage->workers.items->contacts;
    bool failed = false;
    batch.rehearsal = true;
    return converges ? contacts_converge(&batch, scratch, &failed)
                     : contacts_substep(&batch, stage->def.simd, NULL, scratch);
}

/* Returns whether it has one. */
static bool find_swerve(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    actor *role = &stage->actors.items[index];
    if (thing->guided || role->group == NO_INDEX || !stage->groups.items[role->group].violent) {
        return false;
    }
    double h = stage->def.duration;
    vec3 frame = stage->groups.items[role->group].frame_acceleration;
    vec3 swept = vec3_add_scaled(role->pace, h, vec3_subtract(thing->acceleration, frame));
    vec3 solved = vec3_scale(1 / h, stage->bodies.items[role->first_body].shift.velocity);
    vec3 swerve = locks_clear(thing->move_locks, vec3_subtract(solved, swept));
    bool far = is_too_far(stage, index, vec3_length(swerve));
    role->swerve = far ? swerve : (vec3){0, 0, 0};
    return far;
}

bool stage_rehearse(scene *stage, bool *rehearsed, bool *swerved) {
    *rehearsed = mark_violent_groups(stage);
    *swerved = false;
    for (size_t i = 0; *rehearsed && i < stage->group_order.count; i++) {
        const contact_group *group = &stage->groups.items[stage->group_order.items[i]];
        if (group->violent && !rehearse_group(stage, i, group->converges)) {
            return false;
        }
    }
    for (uint32_t i = 0; *rehearsed && i < stage->def.count; i++) {
        *swerved = find_swerve(stage, i) || *swerved;
    }
    return true;
}
