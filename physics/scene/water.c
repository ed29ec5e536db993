/* Buoyancy and the water's resistance, as forces for the step.
 *
 * A wet part is lifted by the weight of the water that it displaces, and resisted in proportion to
 * its velocity at the step's end. That velocity is solved for, for the mechanism as a rigid whole,
 * and the resistance includes the lift that sinking further would add. So the lightest float is
 * stable. Contacts are taken to push as they last did, so what lies on the bed meets no resistance.
 */
#include "physics/scene/stage.h"

static const double WATER_DENSITY = 1000; /* kg/m³ */

/* [1/s] For each kilogram displaced. It stands for the waves that a bobbing hull makes. */
static const double WAVE_DAMPING = 1;

/* What the water does to one part, before its velocity is known. */
typedef struct wetting {
    vec3 arm;          /* From the mechanism's centre. */
    vec3 lift;         /* N */
    double resistance; /* N s/m */
    double spread;     /* m²; times that, its resistance to turning */
} wetting;

typedef struct hull {
    scene *stage;
    uint32_t index;
    const mechanism *thing;
    soaking *soaked;
    vec3 up, pace; /* The velocity is over the water. */
    double gravity;
    size_t first_load;
} hull;

static wetting wetting_of(const hull *boat, size_t index) {
    const immersion *wet = &boat->stage->immersions.items[index];
    uint32_t link = boat->stage->water.items[boat->first_load + index].link;
    double section = cbrt(wet->volume * wet->volume);
    double sinking = boat->stage->def.duration * boat->gravity * wet->waterline;
    return (wetting){vec3_add(boat->thing->links[link].position, wet->arm),
                     vec3_scale(WATER_DENSITY * wet->volume * boat->gravity, boat->up),
                     WATER_DENSITY * (WAVE_DAMPING * wet->volume +
                                      section * vec3_length(boat->pace) / 2 + sinking),
                     (section + wet->waterline) / 6};
}

static mat3 whole_inertia(const mechanism *thing) {
    mat3 inertia = {0};
    for (size_t i = 0; i < thing->frame->node_count; i++) {
        const node_shape *shape = link_shape(thing, i);
        mat3 carried = mat3_scale(shape->mass, mat3_point_inertia(thing->links[i].position));
        inertia = mat3_add(
            inertia, mat3_add(mat3_rotate(thing->links[i].rotation, shape->inertia), carried));
    }
    return inertia;
}

/* With K the resistance, acting at c, and Q that to turning about c, the velocities u and w obey
 *     m (u - u₀) = -h K (u + w × c),     I (w - w₀) = c × m (u - u₀) - h Q w. */
static twist velocity_at_end(const hull *boat) {
    const mechanism *thing = boat->thing;
    double h = boat->stage->def.duration, mass = thing->frame->mass, resistance = 0;
    size_t count = boat->stage->immersions.count;
    mat3 inertia = whole_inertia(thing);
    vec3 velocity = vec3_add_scaled(boat->pace, h, thing->acceleration), centre = {0, 0, 0};
    vec3 momentum = vec3_subtract(vec3_add_scaled(thing->angular_momentum, h, thing->torque),
                                  mat3_apply(inertia, thing->under.spin));
    wrench expected = boat->soaked->expected;
    velocity = vec3_add_scaled(velocity, 1 / mass, expected.force);
    momentum = vec3_add(momentum, expected.torque);
    for (size_t i = 0; i < count; i++) {
        wetting wet = wetting_of(boat, i);
        velocity = vec3_add_scaled(velocity, h / mass, wet.lift);
        momentum = vec3_add_scaled(momentum, h, vec3_cross(wet.arm, wet.lift));
        resistance += wet.resistance;
        centre = vec3_add_scaled(centre, resistance > 0 ? wet.resistance / resistance : 0,
                                 vec3_subtract(wet.arm, centre));
    }
    for (size_t i = 0; i < count; i++) {
        wetting wet = wetting_of(boat, i);
        mat3 turning = mat3_add(mat3_point_inertia(vec3_subtract(wet.arm, centre)),
                                mat3_diagonal((vec3){wet.spread, wet.spread, wet.spread}));
        inertia = mat3_add(inertia, mat3_scale(h * wet.resistance, turning));
    }
    double held = mass * h * resistance / (mass + h * resistance);
    inertia = mat3_add(inertia, mat3_scale(held, mat3_point_inertia(centre)));
    vec3 spin = mat3_apply(mat3_inverse_symmetric(inertia),
                           vec3_add_scaled(momentum, -held, vec3_cross(centre, velocity)));
    return (twist){
        vec3_add_scaled(velocity, -held / mass, vec3_add(velocity, vec3_cross(spin, centre))),
        spin};
}

/* A link that flaps against the whole is slowed too, by no more than would stop it. */
static vec3 flapping(const hull *boat, const water_load *load, const wetting *wet,
                     vec3 whole_spin) {
    const mechanism *thing = boat->thing;
    const rigid_motion *link = &thing->links[load->link];
    double most = thing->materials[load->part].mass / (2 * boat->stage->def.duration);
    vec3 own = vec3_subtract(link->velocity, vec3_cross(whole_spin, link->position));
    return vec3_scale(-fmin(wet->resistance, most), own);
}

static void apply_water(hull *boat) {
    scene *stage = boat->stage;
    const mechanism *thing = boat->thing;
    soaking *soaked = boat->soaked;
    twist end = velocity_at_end(boat);
    vec3 whole_spin =
        mat3_apply(mat3_inverse_symmetric(whole_inertia(thing)), thing->angular_momentum);
    for (size_t i = 0; i < stage->immersions.count; i++) {
        water_load *load = &stage->water.items[boat->first_load + i];
        wetting wet = wetting_of(boat, i);
        vec3 velocity = vec3_add(end.velocity, vec3_cross(end.angular_velocity, wet.arm));
        vec3 force = vec3_add(vec3_add_scaled(wet.lift, -wet.resistance, velocity),
                              flapping(boat, load, &wet, whole_spin));
        vec3 torque = vec3_scale(-wet.resistance * wet.spread, end.angular_velocity);
        wrench *push = &stage->pushes.items[soaked->first_push + load->link];
        load->load =
            (wrench){force, vec3_add(torque, vec3_cross(stage->immersions.items[i].arm, force))};
        *push = wrench_add(*push, load->load);
        soaked->acceleration = vec3_add_scaled(soaked->acceleration, 1 / thing->frame->mass,
                                               locks_clear(thing->move_locks, force));
        soaked->torque = vec3_add(soaked->torque, vec3_add(torque, vec3_cross(wet.arm, force)));
    }
}

/* A part that was dry, and meets the surface too fast, is broken by it. */
static bool find_splashes(scene *stage, proxy which, ground_shape sea,
                          const moving_collider *link) {
    touch_list *touches = &stage->splashes;
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    touches->count = 0;
    if (!touch_ground(sea, link, (touch_window){thing->joined, stage->def.duration}, touches)) {
        return false;
    }
    for (size_t i = 0; i < touches->count; i++) {
        const touch *hit = &touches->items[i];
        contact splash = {.memory.key = {{which.mechanism, CONTACT_GROUND}, {hit->parts[1], 0}},
                          .links = {which.link},
                          .crashed = {true},
                          .on_water = true,
                          .speed = stage_impact_speed(stage, hit, thing->acceleration)};
        if (hit->depth == 0 && splash.speed > thing->materials[hit->parts[1]].crash_speed &&
            !ARRAY_ADD(stage->contacts, splash)) {
            return false;
        }
    }
    return true;
}

static bool immerse(hull *boat) {
    scene *stage = boat->stage;
    stage->immersions.count = 0;
    for (uint32_t i = 0; i < boat->thing->frame->node_count; i++) {
        ground_shape sea;
        proxy which = {boat->index, i};
        moving_collider link = stage_link_over(stage, which, boat->thing->under.sea_radius, &sea);
        size_t known = stage->immersions.count;
        if (!find_splashes(stage, which, sea, &link) ||
            !immersion_find(sea, link.shape,
                            (transform){link.motion.position, link.motion.rotation},
                            &stage->immersions)) {
            return false;
        }
        for (; known < stage->immersions.count; known++) {
            water_load load = {
                .mechanism = boat->index, .link = i, .part = stage->immersions.items[known].part};
            if (!ARRAY_ADD(stage->water, load)) {
                return false;
            }
        }
    }
    return true;
}

static bool float_one(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    actor *role = &stage->actors.items[index];
    vec3 position = thing->centre.position, up = vec3_unit(position);
    vec3 carried = vec3_cross(thing->under.spin, position);
    hull boat = {
        stage,
        index,
        thing,
        &stage->soakings.items[role->soaking],
        up,
        vec3_subtract(thing->centre.velocity, carried),
        fmax(0, thing->under.gravity + vec3_dot(vec3_cross(thing->under.spin, carried), up)),
        stage->water.count};
    if (!immerse(&boat)) {
        return false;
    }
    role->wet = stage->immersions.count > 0;
    boat.soaked->first_push = stage->pushes.count;
    for (size_t i = 0; role->wet && i < thing->frame->node_count; i++) {
        if (!ARRAY_ADD(stage->pushes, thing->pushes ? thing->pushes[i] : (wrench){0})) {
            return false;
        }
    }
    if (role->wet) {
        apply_water(&boat);
    }
    return true;
}

static void expect_contact(scene *stage, const found_touch *found) {
    const uint32_t *ends = found->key.mechanisms;
    for (int side = 0; !found->ignored && side < 2 && ends[side] != CONTACT_GROUND; side++) {
        const mechanism *thing = &stage->def.mechanisms[ends[side]];
        const actor *role = &stage->actors.items[ends[side]];
        for (uint32_t i = 0; role->near_sea && i < found->shape->count; i++) {
            wrench *sum = &stage->soakings.items[role->soaking].expected;
            vec3 impulse = vec3_scale(side == 0 ? 1 : -1, found_guess(found, i));
            vec3 arm = vec3_add(thing->links[found->links[side]].position,
                                found->shape->points[i].arms[1 - side]);
            *sum = wrench_add(*sum, (wrench){impulse, vec3_cross(arm, impulse)});
        }
    }
}

static bool begin_soaking(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    stage->actors.items[index].soaking = (uint32_t)stage->soakings.count;
    return ARRAY_ADD(stage->soakings,
                     (soaking){.acceleration = thing->acceleration, .torque = thing->torque});
}

bool stage_float(scene *stage) {
    stage->soakings.count = stage->water.count = stage->pushes.count = 0;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        if (stage->actors.items[i].near_sea && !begin_soaking(stage, i)) {
            return false;
        }
    }
    if (stage->soakings.count == 0) {
        return true;
    }
    for (size_t i = 0; i < stage->found.count; i++) {
        expect_contact(stage, &stage->found.items[i]);
    }
    for (uint32_t i = 0; i < stage->def.count; i++) {
        if (stage->actors.items[i].near_sea && !float_one(stage, i)) {
            return false;
        }
    }
    return true;
}
