#include "tools/bench/rigid/flight.h"

#include <string.h>

#include "physics/math/axes.h"

/* m. It falls 0.05 mm below the plane at 100 m, and places on it are still good to 15 nm. */
static const double GROUND_RADIUS = 1e8;

static void place(flight *own, mechanism *body) {
    const craft_model *model = &own->model;
    const craft *design = model->design;
    const rigid_motion whole = {.rotation = design->place.rotation,
                                .angular_velocity = design->spin};
    for (size_t link = 0; link < model->link_count; link++) {
        body->links[link] =
            rigid_motion_at(&whole, vec3_subtract(model->masses[link].center, model->whole.center));
    }
    principal_inertia inertia = inertia_principal(model->whole.inertia);
    body->centre.position =
        vec3_add(own->offset, transform_point(design->place, model->whole.center));
    body->angular_momentum = inertia_momentum(&inertia, whole.rotation, design->spin);
    own->lone = (rigid_body){.inverse_mass = 1 / model->whole.mass,
                             .inertia = inertia,
                             .inverse_inertia = inertia_inverse_tensor(&inertia),
                             .duration = STEP_DURATION};
}

bool flight_begin(flight *own, mechanism *body, const layout *plan, const craft *design,
                  const convex *cube) {
    const craft_model *model = &own->model;
    if (!model_build(plan, design, cube, &own->model)) {
        return false;
    }
    bool propelled = !vec3_is_zero(design->thrust);
    own->pushes = propelled ? calloc(model->link_count, sizeof *own->pushes) : NULL;
    bool stressed = model->link_count < design->box_count;
    own->start = stressed ? calloc(model->link_count, sizeof *own->start) : NULL;
    *body = (mechanism){.frame = model->frame,
                        .shapes = (const collider *const *)model->colliders,
                        .materials = model->materials,
                        .links = calloc(model->link_count, sizeof *body->links),
                        .joints = calloc(model->joint_count + 1, sizeof *body->joints),
                        .pushes = own->pushes};
    if (!body->links || !body->joints || (propelled && !own->pushes) || (stressed && !own->start)) {
        return false;
    }
    if (plan->grounded) {
        own->gravity.z = -STANDARD_GRAVITY;
        own->offset.z = body->under.ground_radius = GROUND_RADIUS;
    }
    place(own, body);
    return true;
}

void flight_free(flight *own, mechanism *body) {
    model_free(&own->model);
    free(own->pushes);
    free(own->start);
    free(body->links);
    free(body->joints);
}

/* The thrust turns with its link, and is taken half way through the step. Force and lever turn
 * together, as in the service, so that a thrust through the centre of mass gives no torque. */
static void apply_thrust(flight *own, mechanism *body) {
    const craft_model *model = &own->model;
    const box *thruster = &model->boxes[model->design->thruster];
    const rigid_motion *link = &body->links[thruster->island];
    quat turn = quat_from_rotation_vector(vec3_scale(STEP_DURATION / 2, link->angular_velocity));
    quat rotation = quat_multiply(turn, link->rotation);
    vec3 position = quat_rotate(turn, link->position);
    vec3 arm = vec3_subtract(thruster->centre, model->masses[thruster->island].center);
    vec3 force = quat_rotate(rotation, model->design->thrust);
    vec3 torque = vec3_cross(quat_rotate(rotation, arm), force);
    own->pushes[thruster->island] = (wrench){force, torque};
    body->acceleration = vec3_add_scaled(own->gravity, own->lone.inverse_mass, force);
    body->torque = vec3_add(torque, vec3_cross(position, force));
}

static vec3 lone_spin(const flight *own, const mechanism *body) {
    quat rotation = body->links->rotation;
    vec3 momentum = quat_unrotate(rotation, body->angular_momentum);
    return quat_rotate(rotation, mat3_apply(own->lone.inverse_inertia, momentum));
}

rigid_body *flight_before_step(flight *own, mechanism *body) {
    body->acceleration = own->gravity;
    if (own->pushes) {
        apply_thrust(own, body);
    }
    if (own->start) {
        memcpy(own->start, body->links, own->model.link_count * sizeof *own->start);
    }
    if (own->model.link_count > 1) {
        return NULL;
    }
    own->lone.rotation = body->links->rotation;
    own->lone.angular_momentum = body->angular_momentum;
    own->lone.torque = body->torque;
    return &own->lone;
}

static void push_box(const craft_model *model, uint32_t index, const wrench *push,
                     const vec3 *about) {
    truss *frame = model->islands[model->boxes[index].island].frame;
    if (frame) {
        truss_push(frame, model->part_of[index], push, about);
    }
}

/* No scene lets a craft with rigid edges touch anything, so contacts add no pushes. */
static void solve_trusses(const flight *own, const mechanism *body, simd_level simd) {
    const craft_model *model = &own->model;
    const box *thruster = &model->boxes[model->design->thruster];
    for (size_t link = 0; link < model->link_count; link++) {
        if (model->islands[link].frame) {
            truss_begin(model->islands[link].frame, &own->start[link]);
        }
    }
    wrench thrust = {quat_rotate(own->start[thruster->island].rotation, model->design->thrust),
                     {0, 0, 0}};
    push_box(model, model->design->thruster, &thrust, &thruster->centre);
    for (size_t i = 0; i < model->joint_count; i++) {
        const weld *joint = &model->joints[i];
        wrench reaction = wrench_scale(-1, body->joints[i].load);
        push_box(model, joint->boxes.first, &reaction, &joint->anchor);
        push_box(model, joint->boxes.second, &body->joints[i].load, &joint->anchor);
    }
    for (size_t link = 0; link < model->link_count; link++) {
        if (model->islands[link].frame) {
            truss_solve(model->islands[link].frame, simd);
        }
    }
}

void flight_after_step(flight *own, mechanism *body, simd_level simd) {
    vec3 kick = vec3_scale(STEP_DURATION, body->acceleration);
    vec3 travel = vec3_scale(STEP_DURATION / 2, kick);
    if (body->result.pushed) {
        kick = body->result.kick;
        travel = body->result.travel;
    }
    state_vector *centre = &body->centre;
    centre->position =
        vec3_add(centre->position, vec3_add_scaled(travel, STEP_DURATION, centre->velocity));
    centre->velocity = vec3_add(centre->velocity, kick);
    if (own->model.link_count == 1) {
        body->links->angular_velocity = lone_spin(own, body);
    }
    if (own->start) {
        solve_trusses(own, body, simd);
    }
}

void flight_read(const flight *own, const mechanism *body, rigid_motion *boxes) {
    const craft_model *model = &own->model;
    vec3 centre = vec3_subtract(body->centre.position, own->offset);
    for (size_t i = 0; i < model->design->box_count; i++) {
        uint32_t link = model->boxes[i].island;
        vec3 arm = vec3_subtract(model->boxes[i].centre, model->masses[link].center);
        boxes[i] = rigid_motion_at(&body->links[link], arm);
        boxes[i].position = vec3_add(boxes[i].position, centre);
        boxes[i].velocity = vec3_add(boxes[i].velocity, body->centre.velocity);
    }
}
