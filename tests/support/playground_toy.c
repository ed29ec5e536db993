/* Sets toys moving, and measures them. */
#include "tests/support/playground.h"

static vec3 spin_momentum(const toy *thing, uint32_t link, vec3 spin) {
    quat rotation = thing->body->links[link].rotation;
    return quat_rotate(rotation,
                       mat3_apply(thing->masses[link].inertia, quat_unrotate(rotation, spin)));
}

static wrench link_momenta(const toy *thing, uint32_t link, rigid_motion motion) {
    vec3 momentum = vec3_scale(thing->masses[link].mass, motion.velocity);
    return (wrench){momentum, vec3_add(vec3_cross(motion.position, momentum),
                                       spin_momentum(thing, link, motion.angular_velocity))};
}

static void total_angular_momentum(toy *thing) {
    wrench sum = {0};
    for (uint32_t i = 0; i < thing->link_count; i++) {
        sum = wrench_add(sum, link_momenta(thing, i, thing->body->links[i]));
    }
    thing->body->angular_momentum = sum.torque;
}

void toy_turn(toy *thing, quat turn) {
    for (uint32_t i = 0; i < thing->link_count; i++) {
        rigid_motion *link = &thing->body->links[i];
        *link = (rigid_motion){
            quat_rotate(turn, link->position), quat_multiply(turn, link->rotation),
            quat_rotate(turn, link->velocity), quat_rotate(turn, link->angular_velocity)};
    }
    total_angular_momentum(thing);
}

void toy_launch(toy *thing, vec3 velocity, vec3 spin) {
    thing->body->centre.velocity = velocity;
    for (uint32_t i = 0; i < thing->link_count; i++) {
        rigid_motion *link = &thing->body->links[i];
        link->velocity = vec3_cross(spin, link->position);
        link->angular_velocity = spin;
    }
    total_angular_momentum(thing);
}

void toy_nudge(toy *thing, uint32_t link, vec3 velocity, vec3 spin) {
    rigid_motion *links = thing->body->links;
    vec3 shared = vec3_scale(thing->masses[link].mass / thing->mass, velocity);
    links[link].velocity = vec3_add(links[link].velocity, velocity);
    links[link].angular_velocity = vec3_add(links[link].angular_velocity, spin);
    for (uint32_t i = 0; i < thing->link_count; i++) {
        links[i].velocity = vec3_subtract(links[i].velocity, shared);
    }
    thing->body->centre.velocity = vec3_add(thing->body->centre.velocity, shared);
    total_angular_momentum(thing);
}

vec3 toy_position(const toy *thing) {
    return vec3_add(thing->body->origin.position, thing->body->centre.position);
}

rigid_motion toy_link(const toy *thing, uint32_t link) {
    rigid_motion motion = thing->body->links[link];
    motion.position = vec3_add(motion.position, toy_position(thing));
    motion.velocity = vec3_add(motion.velocity, thing->body->centre.velocity);
    return motion;
}

static vec3 anchor_on(const toy *thing, uint32_t link, vec3 anchor) {
    vec3 arm = vec3_subtract(anchor, thing->masses[link].center);
    return rigid_motion_at(&thing->body->links[link], arm).position;
}

vec3 toy_stretch(const toy *thing, uint32_t joint) {
    const joint_def *def = &thing->joints[joint];
    return quat_unrotate(thing->body->links[def->links.first].rotation,
                         vec3_subtract(anchor_on(thing, def->links.second, def->anchor),
                                       anchor_on(thing, def->links.first, def->anchor)));
}

vec3 toy_bend(const toy *thing, uint32_t joint) {
    node_pair ends = thing->joints[joint].links;
    const rigid_motion *links = thing->body->links;
    quat turn =
        quat_multiply(quat_inverse(links[ends.first].rotation), links[ends.second].rotation);
    vec3 axis = {turn.x, turn.y, turn.z};
    double sine = vec3_length(axis);
    return sine > 0 ? vec3_scale(2 * atan(sine / turn.w) / sine, axis) : NOWHERE;
}

double toy_worst_stretch(const toy *thing) {
    double worst = 0;
    for (uint32_t i = 0; i < thing->joint_count; i++) {
        worst = fmax(worst, vec3_length(toy_stretch(thing, i)));
    }
    return worst;
}

wrench playground_momenta(const playground *field) {
    wrench sum = {0};
    for (const toy *thing = field->toys; thing < field->toys + field->def.count; thing++) {
        for (uint32_t i = 0; i < thing->link_count; i++) {
            sum = wrench_add(sum, link_momenta(thing, i, toy_link(thing, i)));
        }
    }
    return sum;
}

double playground_energy(const playground *field) {
    double twice = 0;
    for (const toy *thing = field->toys; thing < field->toys + field->def.count; thing++) {
        for (uint32_t i = 0; i < thing->link_count; i++) {
            rigid_motion link = toy_link(thing, i);
            twice +=
                thing->masses[i].mass * vec3_dot(link.velocity, link.velocity) +
                vec3_dot(link.angular_velocity, spin_momentum(thing, i, link.angular_velocity));
        }
    }
    return twice / 2;
}

void assert_toys_identical(const toy *got, const toy *want) {
    const mechanism *one = got->body, *other = want->body;
    assert_memory_equal(&one->centre, &other->centre, sizeof one->centre);
    assert_memory_equal(&one->angular_momentum, &other->angular_momentum, sizeof(vec3));
    assert_memory_equal(one->links, other->links, want->link_count * sizeof *one->links);
    for (uint32_t i = 0; i < want->joint_count; i++) {
        const joint_state *own = &one->joints[i], *theirs = &other->joints[i];
        assert_memory_equal(&own->travel, &theirs->travel, sizeof own->travel);
        assert_memory_equal(&own->force, &theirs->force, sizeof own->force);
        assert_memory_equal(&own->load, &theirs->load, sizeof own->load);
        assert_int_equal(own->hold, theirs->hold);
    }
}
