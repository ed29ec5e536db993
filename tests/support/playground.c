#include "tests/support/playground.h"

#include "physics/math/axes.h"
#include "physics/rigid/tumble.h"

/* [m] The surface slopes by 1e-7 at 10 m from the origin, and heights are good to 15 nm. */
static const double WORLD_RADIUS = 1e8;

static void *zeros(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

uint32_t blueprint_add(blueprint *plan, solid form, vec3 centre, double mass) {
    assert_true(plan->piece_count < MOST_PIECES);
    plan->pieces[plan->piece_count] = (piece){form, centre, mass};
    return plan->piece_count++;
}

joint_def *blueprint_join(blueprint *plan, joint_kind kind, uint32_t first, uint32_t second,
                          vec3 anchor) {
    assert_true(plan->joint_count < MOST_PIECES);
    plan->joints[plan->joint_count] = (joint_def){.kind = kind,
                                                  .links = {first, second},
                                                  .anchor = anchor,
                                                  .axis = Z_AXIS,
                                                  .stiffness = 1e12,
                                                  .angular_stiffness = 2.5e11,
                                                  .drive = JOINT_UNDRIVEN};
    return &plan->joints[plan->joint_count++];
}

void blueprint_stack(blueprint *plan, uint32_t count, double heavy, double light) {
    const double pitch = 1.05;
    for (uint32_t i = 0; i < count; i++) {
        blueprint_add(plan, cube(1), (vec3){0, 0, pitch * i}, i % 2 ? light : heavy);
        if (i > 0) {
            blueprint_join(plan, JOINT_FLEXIBLE, i - 1, i, (vec3){0, 0, pitch * (i - 0.5)});
        }
    }
}

void blueprint_lander(blueprint *plan, joint_kind legs, double tank_mass, double foot_mass) {
    uint32_t tank = blueprint_add(plan, cube(2), (vec3){0, 0, 1.5}, tank_mass);
    for (int i = 0; i < 4; i++) {
        double x = i % 2 ? 1.5 : -1.5, y = i / 2 ? 1.5 : -1.5;
        uint32_t foot = blueprint_add(plan, brick(0.4, 0.4, 0.2), (vec3){x, y, 0.1}, foot_mass);
        blueprint_join(plan, legs, tank, foot, (vec3){x, y, 0.2});
    }
}

playground *playground_create(scenery setting) {
    playground *field = zeros(0, sizeof *field);
    field->stage = scene_create();
    assert_non_null(field->stage);
    field->def =
        (scene_def){.duration = STEP, .simd = simd_best_level(), .mechanisms = field->bodies};
    field->surface.crash_speed = INFINITY;
    if (setting != IN_SPACE) {
        field->gravity.z = -GRAVITY;
        field->under = setting == ON_LAND
                           ? (terrain){.ground_radius = WORLD_RADIUS}
                           : (terrain){WORLD_RADIUS - SEA_DEPTH, WORLD_RADIUS, .gravity = GRAVITY};
    }
    return field;
}

static void toy_free(toy *thing) {
    for (uint32_t i = 0; i < thing->link_count; i++) {
        collider_destroy(thing->shapes[i]);
        convex_destroy(thing->solids[i]);
    }
    linkage_destroy(thing->body->frame);
    void *arrays[] = {thing->masses,      thing->joints,      thing->materials, thing->pulls,
                      thing->thrusts,     thing->pushes,      thing->solids,    thing->shapes,
                      thing->body->links, thing->body->joints};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        free(arrays[i]);
    }
}

void playground_destroy(playground *field) {
    for (size_t i = 0; i < field->def.count; i++) {
        toy_free(&field->toys[i]);
    }
    scene_destroy(field->stage);
    free(field->memory.items);
    free(field);
}

static toy toy_allocate(mechanism *body, uint32_t links, uint32_t joints) {
    toy made = {.body = body,
                .link_count = links,
                .joint_count = joints,
                .masses = zeros(links, sizeof(mass_properties)),
                .joints = zeros(joints, sizeof(joint_def)),
                .materials = zeros(links, sizeof(material)),
                .pulls = zeros(links, sizeof(wrench)),
                .thrusts = zeros(links, sizeof(vec3)),
                .pushes = zeros(links, sizeof(wrench)),
                .solids = zeros(links, sizeof(convex *)),
                .shapes = zeros(links, sizeof(collider *))};
    *body = (mechanism){.shapes = (const collider *const *)made.shapes,
                        .materials = made.materials,
                        .links = zeros(links, sizeof(rigid_motion)),
                        .joints = zeros(joints, sizeof(joint_state)),
                        .pushes = made.pushes};
    return made;
}

static void make_link(toy *thing, uint32_t link, const piece *source, material surface) {
    mass_properties filled = solid_mass(&source->form, 1);
    thing->masses[link] = mass_scaled_to(&filled, source->mass);
    thing->masses[link].center = source->centre;
    thing->materials[link] = surface;
    thing->materials[link].mass = source->mass;
    thing->solids[link] = convex_create(&source->form);
    assert_non_null(thing->solids[link]);
    thing->shapes[link] =
        collider_create(&(collider_part){thing->solids[link], TRANSFORM_IDENTITY, link}, 1);
    assert_non_null(thing->shapes[link]);
}

toy *playground_add(playground *field, const blueprint *plan, vec3 place) {
    assert_true(field->def.count < MOST_TOYS);
    mechanism *body = &field->bodies[field->def.count];
    toy *thing = &field->toys[field->def.count++];
    *thing = toy_allocate(body, plan->piece_count, plan->joint_count);
    for (uint32_t i = 0; i < plan->piece_count; i++) {
        make_link(thing, i, &plan->pieces[i], field->surface);
    }
    for (uint32_t i = 0; i < plan->joint_count; i++) {
        thing->joints[i] = plan->joints[i];
    }
    linkage_def def = {thing->masses, thing->link_count, thing->joints, thing->joint_count};
    assert_int_equal(linkage_create(&def, &body->frame), BUILD_DONE);
    mass_properties whole = mass_sum(thing->masses, thing->link_count);
    for (uint32_t i = 0; i < plan->piece_count; i++) {
        body->links[i].position = vec3_subtract(plan->pieces[i].centre, whole.center);
        body->links[i].rotation = QUAT_IDENTITY;
    }
    thing->mass = whole.mass;
    body->under = field->under;
    body->origin.position.z = -fmax(field->under.ground_radius, field->under.sea_radius);
    body->centre.position = vec3_subtract(vec3_add(place, whole.center), body->origin.position);
    return thing;
}

toy *playground_add_solid(playground *field, solid form, double mass, vec3 place) {
    blueprint plan = {0};
    blueprint_add(&plan, form, NOWHERE, mass);
    return playground_add(field, &plan, place);
}

/* Pushes are taken where their links will be half way through the step. */
static void share_pushes(toy *thing, vec3 gravity, double h) {
    mechanism *body = thing->body;
    body->acceleration = gravity;
    body->torque = NOWHERE;
    for (uint32_t i = 0; i < thing->link_count; i++) {
        const rigid_motion *link = &body->links[i];
        quat turn = quat_from_rotation_vector(vec3_scale(h / 2, link->angular_velocity));
        vec3 thrust = quat_rotate(quat_multiply(turn, link->rotation), thing->thrusts[i]);
        vec3 arm = vec3_add_scaled(link->position, h / 2, link->velocity);
        wrench push = thing->pushes[i] = wrench_add(thing->pulls[i], (wrench){.force = thrust});
        body->acceleration = vec3_add_scaled(body->acceleration, 1 / thing->mass, push.force);
        body->torque = vec3_add(body->torque, vec3_add(push.torque, vec3_cross(arm, push.force)));
    }
    body->acceleration = body->guided ? NOWHERE : locks_clear(body->move_locks, body->acceleration);
}

static void plan_free_turn(const toy *thing, double h) {
    mechanism *body = thing->body;
    principal_inertia inertia = inertia_principal(thing->masses->inertia);
    quat rotation = body->links->rotation;
    vec3 momentum = vec3_add_scaled(body->angular_momentum, h / 2, body->torque);
    vec3 spin = locks_solve(body->turn_locks, &inertia, rotation, momentum);
    body->free_rotation =
        body->turn_locks ? quat_multiply(quat_from_rotation_vector(vec3_scale(h, spin)), rotation)
                         : tumble_rotation(&inertia, rotation, momentum, h);
}

static void follow(const toy *thing, double h) {
    mechanism *body = thing->body;
    const outcome *result = &body->result;
    vec3 kick = result->pushed ? result->kick : vec3_scale(h, body->acceleration);
    vec3 travel = result->pushed ? result->travel : vec3_scale(h / 2, kick);
    state_vector *centre = &body->centre;
    centre->position = vec3_add(centre->position, vec3_add_scaled(travel, h, centre->velocity));
    centre->velocity = vec3_add(centre->velocity, kick);
    body->fresh = false;
    body->joined = 0;
    if (thing->link_count == 1) {
        principal_inertia inertia = inertia_principal(thing->masses->inertia);
        body->links->rotation = body->guided ? body->free_rotation : body->links->rotation;
        body->links->angular_velocity =
            locks_solve(body->turn_locks, &inertia, body->links->rotation, body->angular_momentum);
    }
}

static void remember(playground *field) {
    field->memory.count = 0;
    for (size_t i = 0; i < field->report.contact_count; i++) {
        const contact *met = &field->report.contacts[i];
        assert_true(met->on_water || ARRAY_ADD(field->memory, met->memory));
    }
    field->def.remembered = field->memory.items;
    field->def.remembered_count = field->memory.count;
}

void playground_step(playground *field) {
    toy *end = field->toys + field->def.count;
    for (toy *thing = field->toys; thing < end; thing++) {
        share_pushes(thing, field->gravity, field->def.duration);
        if (thing->link_count == 1) {
            plan_free_turn(thing, field->def.duration);
        }
    }
    assert_true(scene_step(field->stage, &field->def, &field->report));
    for (const toy *thing = field->toys; thing < end; thing++) {
        if (!thing->body->result.unstable) {
            follow(thing, field->def.duration);
        }
    }
    remember(field);
}

void playground_run(playground *field, int steps) {
    for (int step = 0; step < steps; step++) {
        playground_step(field);
        for (size_t i = 0; i < field->def.count; i++) {
            assert_false(field->bodies[i].result.unstable);
        }
    }
}
