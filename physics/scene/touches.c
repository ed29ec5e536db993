/* Finds which parts touch, were every mechanism to fly free: whole mechanisms are swept first, then
 * the links of those that have neighbours, and the pairs that are left go to the narrow phase. */
#include "physics/scene/stage.h"

enum { BOXES_A_TASK = 256, ENCOUNTERS_A_TASK = 64 };

/* Of a distance from the origin: more than adding the two parts of a position can lose. */
static const double PLACE_ROUND_OFF = 1e-15;

/* The solvers move a body by its velocity at the step's end, so that is the one that is swept. */
static vec3 swept_velocity(const scene *stage, size_t index, vec3 velocity) {
    return vec3_add_scaled(vec3_add(velocity, stage->actors.items[index].swerve),
                           stage->def.duration, stage->def.mechanisms[index].acceleration);
}

/* The sweep has the whole step's gain of speed from the start. Parts really gain only what the work
 * done over their gap gives, so one that stands on the ground meets it at no speed. */
double stage_impact_speed(const scene *stage, const touch *shape, vec3 acceleration) {
    double pull = -vec3_dot(acceleration, shape->normal);
    if (shape->speed == 0 || pull == 0) {
        return shape->speed;
    }
    double run_up = INFINITY, start = shape->speed - pull * stage->def.duration;
    for (const touch_point *point = shape->points; point < shape->points + shape->count; point++) {
        run_up = point->closing == shape->speed ? fmin(run_up, point->separation) : run_up;
    }
    return sqrt(fmax(0, start * start + 2 * pull * fmax(run_up, 0)));
}

static swept_box box_of(const scene *stage, uint32_t index, vec3 offset, vec3 velocity,
                        vec3 half_size) {
    const mechanism *thing = &stage->def.mechanisms[index];
    state_vector centre = state_vector_add(thing->origin, thing->centre);
    double margin = TOUCH_MARGIN + PLACE_ROUND_OFF * vec3_length(centre.position);
    velocity = swept_velocity(stage, index, vec3_add(centre.velocity, velocity));
    return (swept_box){vec3_add(centre.position, offset),
                       vec3_add(half_size, (vec3){margin, margin, margin}),
                       vec3_scale(stage->def.duration, velocity), index};
}

/* With no joints anywhere, the sweep of the links would only repeat this one. */
static bool find_crowded(scene *stage) {
    bool any_jointed = false;
    stage->boxes.count = 0;
    for (size_t i = 0; i < stage->def.count; i++) {
        any_jointed = any_jointed || is_jointed(&stage->def.mechanisms[i]);
    }
    for (uint32_t i = 0; stage->def.count > 1 && i < stage->def.count; i++) {
        actor *role = &stage->actors.items[i];
        vec3 none = {0, 0, 0}, half_size = {role->reach, role->reach, role->reach};
        role->crowded = stage->def.mechanisms[i].shapes && !any_jointed;
        if (stage->def.mechanisms[i].shapes && any_jointed &&
            !ARRAY_ADD(stage->boxes, box_of(stage, i, none, none, half_size))) {
            return false;
        }
    }
    if (stage->boxes.count < 2) {
        return true;
    }
    if (!sweep_find_pairs(stage->sweeps, stage->boxes.items, stage->boxes.count, &stage->pairs)) {
        return false;
    }
    for (const box_pair *pair = stage->pairs.items;
         pair && pair < stage->pairs.items + stage->pairs.count; pair++) {
        stage->actors.items[stage->boxes.items[pair->first].owner].crowded = true;
        stage->actors.items[stage->boxes.items[pair->second].owner].crowded = true;
    }
    return true;
}

static void bound_links(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        proxy which = stage->proxies.items[i];
        const collider *shape = stage->def.mechanisms[which.mechanism].shapes[which.link];
        rigid_motion link = stage_link(stage, which);
        vec3 centre, half_size;
        collider_bounds(shape, link.rotation, &centre, &half_size);
        double swing = collider_reach(shape) *
                       fmin(2, vec3_length(link.angular_velocity) * stage->def.duration);
        stage->boxes.items[i] =
            box_of(stage, which.mechanism, vec3_add(link.position, centre), link.velocity,
                   vec3_add(half_size, (vec3){swing, swing, swing}));
    }
}

static bool sweep_links(scene *stage) {
    stage->proxies.count = stage->pairs.count = 0;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        size_t count =
            stage->actors.items[i].crowded ? stage->def.mechanisms[i].frame->node_count : 0;
        for (uint32_t link = 0; link < count; link++) {
            if (!ARRAY_ADD(stage->proxies, (proxy){i, link})) {
                return false;
            }
        }
    }
    if (stage->proxies.count < 2) {
        return true;
    }
    if (!ARRAY_RESIZE(stage->boxes, stage->proxies.count)) {
        return false;
    }
    parallel_for(stage->def.pool, stage->proxies.count, BOXES_A_TASK, bound_links, stage);
    return sweep_find_pairs(stage->sweeps, stage->boxes.items, stage->boxes.count, &stage->pairs);
}

moving_collider stage_link_over(const scene *stage, proxy which, double radius,
                                ground_shape *below) {
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    rigid_motion link = stage_link(stage, which);
    vec3 position = vec3_add(thing->centre.position, link.position);
    vec3 velocity = vec3_subtract(vec3_add(thing->centre.velocity, link.velocity),
                                  vec3_cross(thing->under.spin, position));
    *below = (ground_shape){vec3_is_zero(position) ? (vec3){0, 0, 1} : vec3_unit(position), radius};
    return (moving_collider){thing->shapes[which.link],
                             {vec3_scale(vec3_length(position) - radius, below->up), link.rotation,
                              swept_velocity(stage, which.mechanism, velocity),
                              vec3_subtract(link.angular_velocity, thing->under.spin)}};
}

static bool may_touch_ground(const scene *stage, size_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    if (!thing->shapes || thing->guided || thing->under.ground_radius == 0) {
        return false;
    }
    vec3 pace = vec3_subtract(thing->centre.velocity,
                              vec3_cross(thing->under.spin, thing->centre.position));
    double stride = vec3_length(swept_velocity(stage, index, pace)) * stage->def.duration;
    return vec3_length(thing->centre.position) - thing->under.ground_radius <
           stage->actors.items[index].reach + stride + TOUCH_MARGIN;
}

static bool is_due(const scene *stage, uint32_t index, bool again) {
    return !again || !vec3_is_zero(stage->actors.items[index].swerve);
}

/* In order of mechanism, with each one's ground last, which for lone links is the contacts' order.
 */
static bool list_encounters(scene *stage, bool again) {
    const mechanism *all = stage->def.mechanisms;
    size_t next = 0;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        for (; next < stage->pairs.count &&
               stage->proxies.items[stage->pairs.items[next].first].mechanism == i;
             next++) {
            box_pair pair = stage->pairs.items[next];
            encounter_job job = {
                .sides = {stage->proxies.items[pair.first], stage->proxies.items[pair.second]}};
            uint32_t other = job.sides[1].mechanism;
            if (!(all[i].guided && all[other].guided) &&
                (is_due(stage, i, again) || is_due(stage, other, again)) &&
                !ARRAY_ADD(stage->encounters, job)) {
                return false;
            }
        }
        size_t count =
            is_due(stage, i, again) && may_touch_ground(stage, i) ? all[i].frame->node_count : 0;
        for (uint32_t link = 0; link < count; link++) {
            if (!ARRAY_ADD(stage->encounters,
                           (encounter_job){.sides = {{i, link}, {CONTACT_GROUND, 0}}})) {
                return false;
            }
        }
    }
    return true;
}

/* The second link is put at rest at the origin, so the answer is the same wherever the two are. */
static bool search(const scene *stage, const encounter_job *job, touch_list *touches) {
    const mechanism *thing = &stage->def.mechanisms[job->sides[0].mechanism];
    double h = stage->def.duration;
    if (job->sides[1].mechanism == CONTACT_GROUND) {
        ground_shape below;
        moving_collider link =
            stage_link_over(stage, job->sides[0], thing->under.ground_radius, &below);
        return touch_ground(below, &link, (touch_window){thing->joined, h}, touches);
    }
    const mechanism *other = &stage->def.mechanisms[job->sides[1].mechanism];
    moving_collider first = {thing->shapes[job->sides[0].link], stage_link(stage, job->sides[0])};
    moving_collider second = {other->shapes[job->sides[1].link], stage_link(stage, job->sides[1])};
    state_vector apart = centres_apart(thing, other);
    vec3 gained =
        vec3_add_scaled(vec3_subtract(stage->actors.items[job->sides[0].mechanism].swerve,
                                      stage->actors.items[job->sides[1].mechanism].swerve),
                        h, vec3_subtract(thing->acceleration, other->acceleration));
    first.motion.position =
        vec3_add(apart.position, vec3_subtract(first.motion.position, second.motion.position));
    first.motion.velocity = vec3_add(vec3_add(apart.velocity, gained),
                                     vec3_subtract(first.motion.velocity, second.motion.velocity));
    second.motion.position = second.motion.velocity = (vec3){0, 0, 0};
    return touch_bodies(&second, &first, (touch_window){fmax(thing->joined, other->joined), h},
                        touches);
}

static void search_encounters(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    scene_worker *own = &stage->workers.items[worker];
    encounter_job *waiting = stage->encounters.items + stage->searched_count;
    for (encounter_job *job = waiting + first; job < waiting + end; job++) {
        job->worker = (uint32_t)worker;
        job->first = (uint32_t)own->touches.count;
        own->exhausted = !search(stage, job, &own->touches) || own->exhausted;
        job->count = (uint32_t)own->touches.count - job->first;
    }
}

static int compare_found(const void *a, const void *b) {
    const found_touch *first = a, *second = b;
    int order = contact_key_compare(&first->key, &second->key);
    return order != 0
               ? order
               : (first->encounter > second->encounter) - (first->encounter < second->encounter);
}

/* Of the touches of two parts, the one that was found first stands. */
static void drop_repeats(scene *stage) {
    found_touch *all = stage->found.items;
    size_t kept = 0;
    for (size_t i = 0; i < stage->found.count; i++) {
        if (kept == 0 || contact_key_compare(&all[kept - 1].key, &all[i].key) != 0) {
            all[kept++] = all[i];
        }
    }
    stage->found.count = kept;
}

/* A touch has its two the other way round from a contact, so that the ground is its first. */
static bool collect(scene *stage) {
    bool sorted = true;
    stage->found.count = 0;
    for (size_t i = 0; i < stage->encounters.count; i++) {
        const encounter_job *job = &stage->encounters.items[i];
        for (uint32_t j = 0; j < job->count; j++) {
            const touch *shape = &stage->workers.items[job->worker].touches.items[job->first + j];
            found_touch next = {{{job->sides[0].mechanism, job->sides[1].mechanism},
                                 {shape->parts[1], shape->parts[0]}},
                                {job->sides[0].link, job->sides[1].link},
                                shape,
                                NO_INDEX,
                                (uint32_t)i,
                                {0, 0, 0}};
            size_t count = stage->found.count;
            sorted =
                sorted && (count == 0 || compare_found(&stage->found.items[count - 1], &next) < 0);
            if (!ARRAY_ADD(stage->found, next)) {
                return false;
            }
        }
    }
    if (!sorted) {
        qsort(stage->found.items, stage->found.count, sizeof *stage->found.items, compare_found);
    }
    return true;
}

static bool find_touches(scene *stage, bool again) {
    stage->searched_count = stage->encounters.count;
    if (!find_crowded(stage) || !sweep_links(stage) || !list_encounters(stage, again)) {
        return false;
    }
    parallel_for(stage->def.pool, stage->encounters.count - stage->searched_count,
                 ENCOUNTERS_A_TASK, search_encounters, stage);
    return !stage_is_exhausted(stage) && collect(stage);
}

bool stage_find_touches(scene *stage) {
    stage->encounters.count = 0;
    return find_touches(stage, false);
}

bool stage_find_more_touches(scene *stage) {
    if (!find_touches(stage, true)) {
        return false;
    }
    drop_repeats(stage);
    return true;
}
