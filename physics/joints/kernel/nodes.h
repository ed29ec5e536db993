/* What each stage of a step does to one node, in their order. */
#ifndef PHYSICS_JOINTS_KERNEL_NODES_H
#define PHYSICS_JOINTS_KERNEL_NODES_H

#include "physics/joints/kernel/momenta.h"

/* Takes a node as it was loaded, and adds it to the whole. */
LANES_INLINE void node_open(lane_node *link, lanes h, lane_whole *whole) {
    link->inertia = lmat_rotate(link->motion.rotation, link->shape.inertia);
    link->owed = (spatial){lvec_scale(h, link->owed.linear), lvec_scale(h, link->owed.angular)};
    link->ballast = lanes_of(0);
    link->gyroscopic = lvec_zero();
    LANES_SET(link->handed, inertia_zero());
    whole_add(whole, link, spatial_add(link->owed, node_momenta(link, link->motion.velocity)));
}

/* For when all its bonds have added their ballast. A spin of over a radian a step would be a poor
 * first guess, so it starts as an impulse owed. */
LANES_INLINE void node_steady(lane_node *link, lanes h) {
    lvec spin = link->motion.velocity.angular;
    lanes wild = lvec_dot(spin, spin) * h * h - 1;
    link->ballast = lanes_max(lanes_of(0), link->ballast - link->shape.steadiness);
    lvec momentum = lvec_add_scaled(lmat_apply(link->inertia, spin), link->ballast, spin);
    link->owed.angular = lvec_if(wild, lvec_add(link->owed.angular, momentum), link->owed.angular);
    link->motion.velocity.angular = lvec_if(wild, lvec_zero(), spin);
}

/* The implicit midpoint rule: a link turns by the Gibbs vector g = ω h / 2, stretched so that a
 * steady spin is nearly exact, and has the angular momentum I ω + g × I ω. The second term's change
 * is left in `lacking`. Returns the square of the turn that it is worth. */
LANES_INLINE lanes node_arrive(lane_node *link, lanes h) {
    spatial velocity = link->motion.velocity;
    lvec gibbs = lvec_scale(h / 2, velocity.angular);
    gibbs = lvec_scale(1 + lanes_min(lvec_dot(gibbs, gibbs), lanes_of(1)) * (1.0 / 3), gibbs);
    link->arrival = (lane_arrival){lvec_add_scaled(link->motion.position, h, velocity.linear),
                                   lquat_normalise((lquat){gibbs, lanes_of(1)})};
    lvec lacking = lvec_subtract(lvec_cross(gibbs, lmat_apply(link->inertia, velocity.angular)),
                                 link->gyroscopic);
    lanes scale = h / (link->shape.steadiness + link->ballast);
    link->lacking = lacking;
    return scale * scale * lvec_dot(lacking, lacking);
}

/* Takes up the last measure in the lanes that are `active`. */
LANES_INLINE void node_accept(lane_node *link, lanes active) {
    lvec lacking = lvec_if(active, link->lacking, lvec_zero());
    link->gyroscopic = lvec_add(link->gyroscopic, lacking);
    link->owed.angular = lvec_subtract(link->owed.angular, lacking);
}

/* Gives the node what a solve has found for it. */
LANES_INLINE void node_take_change(lane_node *link) {
    link->motion.velocity = spatial_add(link->motion.velocity, link->change);
    LANES_SET(link->owed, spatial_zero());
}

/* Moves it to its arrival, leaves its angular momentum in `owed`, and adds it to the whole. */
LANES_INLINE void node_move(lane_node *link, lane_whole *whole) {
    lane_motion *motion = &link->motion;
    lvec momentum = lvec_add(lmat_apply(link->inertia, motion->velocity.angular), link->gyroscopic);
    link->owed = (spatial){lvec_zero(), momentum};
    motion->position = link->arrival.position;
    motion->rotation = lquat_normalise(lquat_multiply(link->arrival.turn, motion->rotation));
    link->inertia = lmat_rotate(motion->rotation, link->shape.inertia);
    whole_add(whole, link,
              (spatial){lvec_scale(link->shape.mass, motion->velocity.linear), momentum});
}

/* Returns the motion of a node that has moved, from the whole's centre of mass. */
LANES_INLINE lane_motion node_close(const lane_node *link, const lane_debt *debt) {
    const lane_motion *moved = &link->motion;
    spatial due = node_due(link, debt);
    lvec own = lquat_rotate(lquat_inverse(moved->rotation), due.angular);
    return (lane_motion){
        lvec_subtract(moved->position, debt->centre),
        moved->rotation,
        {lvec_add_scaled(moved->velocity.linear, 1 / link->shape.mass, due.linear),
         lquat_rotate(moved->rotation, lmat_apply(link->shape.inverse_inertia, own))}};
}

#endif
