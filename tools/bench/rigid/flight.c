#include "tools/bench/rigid/flight.h"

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
    *body = (mechanism){.frame = model->frame,
                        .shapes = (const collider *const *)model->colliders,
                        .materials = model->materials,
                        .links = calloc(model->link_count, sizeof *body->links),
                        .joints = calloc(model->joint_count + 1, sizeof *body->joints),
                        .pushes = own->pushes};
    if (!body->links || !body->joints || (propelled && !own->pushes)) {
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
    free(body->links);
    free(body->joints);
}

/* The thrust turns with its link, and is taken where that will be half way through the step. */
static void apply_thrust(flight *own, mechanism *body) {
    const craft_model *model = &own->model;
    const box *thruster = &model->boxes[model->design->thruster];
    const rigid_motion *link = &body->links[thruster->island];
    quat turn = quat_from_rotation_vector(vec3_scale(STEP_DURATION / 2, link->angular_velocity));
    quat rotation = quat_multiply(turn, link->rotation);
    vec3 position = vec3_add_scaled(link->position, STEP_DURATION / 2, link->velocity);
    vec3 arm = vec3_subtract(thruster->centre, model->masses[thruster->island].center);
    vec3 force = quat_rotate(rotation, model->design->thrust);
    vec3 torque = vec3_cross(quat_rotate(rotation, arm), force);
    own->pushes[thruster->island] = (wrench){force, torque};
    body->acceleration = vec3_add_scaled(own->gravity, own->lone.inverse_mass, force);
    body->torque = vec3_add(torque, vec3_cross(position, force));
}

void flight_before_step(flight *own, mechanism *body) {
    body->acceleration = own->gravity;
    if (own->pushes) {
        apply_thrust(own, body);
    }
    if (own->model.link_count == 1) {
        own->lone.rotation = body->links[0].rotation;
        own->lone.angular_momentum = body->angular_momentum;
        own->lone.torque = body->torque;
        rigid_step(&own->lone, 1);
        body->free_rotation = own->lone.rotation;
    }
}

/* `push` is in the axes of the box's link. */
static void push_box(const craft_model *model, uint32_t index, wrench push, vec3 about) {
    truss *frame = model->islands[model->boxes[index].island].frame;
    if (frame) {
        truss_push(frame, model->part_of[index], push, about);
    }
}

static void push_joint_end(const craft_model *model, const mechanism *body, size_t joint,
                           uint32_t index, double sign) {
    quat rotation = body->links[model->boxes[index].island].rotation;
    wrench load = body->joints[joint].load;
    push_box(model, index,
             (wrench){quat_unrotate(rotation, vec3_scale(sign, load.force)),
                      quat_unrotate(rotation, vec3_scale(sign, load.torque))},
             model->joints[joint].anchor);
}

/* No scene lets a craft with rigid edges touch anything, so contacts add no pushes. */
static void solve_trusses(flight *own, const mechanism *body) {
    const craft_model *model = &own->model;
    uint32_t thruster = model->design->thruster;
    push_box(model, thruster, (wrench){.force = model->design->thrust},
             model->boxes[thruster].centre);
    for (size_t i = 0; i < model->joint_count; i++) {
        push_joint_end(model, body, i, model->joints[i].boxes.first, -1);
        push_joint_end(model, body, i, model->joints[i].boxes.second, 1);
    }
    for (size_t link = 0; link < model->link_count; link++) {
        const model_island *island = &model->islands[link];
        const rigid_motion *motion = &body->links[link];
        if (!island->frame) {
            continue;
        }
        truss_solve(island->frame, quat_unrotate(motion->rotation, motion->angular_velocity));
        for (size_t edge = 0; edge < island->edge_count; edge++) {
            vec3 force = truss_load(island->frame, edge).force;
            double square = vec3_dot(force, force);
            own->peak_load = square > own->peak_load ? square : own->peak_load;
        }
        truss_clear(island->frame);
    }
}

void flight_after_step(flight *own, mechanism *body) {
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
        quat rotation = body->links[0].rotation;
        vec3 momentum = quat_unrotate(rotation, body->angular_momentum);
        body->links[0].angular_velocity =
            quat_rotate(rotation, mat3_apply(own->lone.inverse_inertia, momentum));
    }
    if (own->model.link_count < own->model.design->box_count) {
        solve_trusses(own, body);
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
