/* Turns the solvers' answers into each contact's loads and each mechanism's outcome. Momenta are
 * changed by the impulses themselves, so what one mechanism gains the other loses exactly. */
#include "physics/math/axes.h"
#include "physics/math/disjoint.h"
#include "physics/scene/troupe.h"

/* Of the impulse that would stop a part: any less is round-off, left by a guess that was undone. */
static const double LEAST_PRESSURE = 1e-9;

static void remember_points(const found_touch *found, const contact_constraint *solved,
                            contact_memory *memory) {
    bool guesses = found->was_met || !(found->speed > MOST_GUESSED_SPEED);
    memory->count = solved->count;
    for (uint32_t i = 0; i < MOST_TOUCH_POINTS; i++) {
        bool present = i < solved->count;
        memory->features[i] = present ? found->shape->points[i].feature : 0;
        memory->impulses[i] =
            present && guesses ? vec3_tidy(solved->points[i].impulse) : (vec3){0, 0, 0};
    }
}

/* A part breaks only if it was really pressed, and was not saved by others that stopped first. */
static void finish_contact(const troupe *cast, size_t index) {
    const found_touch *found = &cast->stage->found.items[cast->touches[index]];
    const contact_constraint *solved = &cast->batch.constraints[index];
    contact *met = &cast->stage->contacts.items[cast->touches[index]];
    double rate = 1 / cast->batch.duration;
    const wrench *given = solved->given;
    met->links[0] = found->links[0];
    met->links[1] = found->links[1];
    met->was_met = found->was_met;
    met->pressed = vec3_dot(given[0].force, solved->normal) >
                   LEAST_PRESSURE * solved->mass * found->shape->speed;
    met->crashed[0] &= met->pressed;
    met->crashed[1] &= met->pressed;
    met->on_water = false;
    met->speed = found->speed;
    met->loads[0] = (wrench){vec3_scale(rate, given[0].force),
                             vec3_add_scaled(met->loads[0].torque, rate, given[0].torque)};
    met->loads[1] = (wrench){vec3_scale(rate, given[1].force), vec3_scale(rate, given[1].torque)};
    met->memory.key = found->key;
    met->memory.ignored = false;
    met->memory.met = met->was_met || met->pressed;
    remember_points(found, solved, &met->memory);
}

static void finish_contacts(void *context, size_t first, size_t end, size_t worker) {
    (void)worker;
    for (size_t i = first; i < end; i++) {
        finish_contact(context, i);
    }
}

static footing firmer(footing a, footing b) {
    return a > b ? a : b;
}

static void bear(const troupe *cast, const contact *met) {
    const uint32_t *ends = met->memory.key.mechanisms;
    player *players = cast->own->players.items;
    for (int side = 0; side < 2 && ends[side] != CONTACT_GROUND; side++) {
        player *bearer = &players[troupe_place(cast, ends[side])];
        wrench load = met->loads[side];
        if (cast->stage->actors.items[ends[side]].link_count > 1) {
            vec3 arm = cast->stage->def.mechanisms[ends[side]].links[met->links[side]].position;
            load.torque = vec3_add(load.torque, vec3_cross(arm, load.force));
        }
        bearer->load = wrench_add(bearer->load, load);
        bearer->pushed = bearer->pushed || !vec3_is_zero(load.force) || !vec3_is_zero(load.torque);
    }
    if (!met->memory.met || met->crashed[0] || met->crashed[1]) {
        return;
    }
    uint32_t place = troupe_place(cast, ends[0]);
    if (ends[1] == CONTACT_GROUND) {
        players[place].support = firmer(players[place].support, FOOTING_GROUND);
    } else {
        disjoint_join(cast->own->sets.items, place, troupe_place(cast, ends[1]));
    }
}

static bool is_sound(const contact_body *body, const player *bearer) {
    return vec3_is_finite(vec3_add(vec3_add(body->shift.velocity, body->shift.angular_velocity),
                                   vec3_add(bearer->load.force, bearer->load.torque)));
}

/* Whatever rests on a thing with firm footing has it too, so the first of each set is given the
 * firmest. Returns whether any group has failed. */
static bool survey_players(const troupe *cast) {
    player *players = cast->own->players.items;
    uint32_t *sets = cast->own->sets.items;
    bool any_failed = false;
    for (uint32_t place = 0; place < cast->own->players.count; place++) {
        uint32_t index = cast->members[place], first = disjoint_find(sets, place);
        contact_group *group = troupe_group(cast, index);
        sets[place] = first;
        players[first].support = firmer(players[first].support, players[place].support);
        if (!is_sound(&cast->batch.bodies[troupe_first_body(cast, index)], &players[place])) {
            group->failed = true;
        }
        any_failed |= group->failed;
    }
    return any_failed;
}

/* Nothing that a failed group's contacts came to may be acted on, or be the next step's guess. */
static void annul_failed_contacts(const troupe *cast) {
    for (size_t i = 0; i < cast->batch.constraint_count; i++) {
        contact *met = &cast->stage->contacts.items[cast->touches[i]];
        if (troupe_group(cast, met->memory.key.mechanisms[0])->failed) {
            *met = (contact){.memory = {.key = met->memory.key, .met = met->was_met},
                             .links = {met->links[0], met->links[1]},
                             .was_met = met->was_met};
        }
    }
}

/* A lone link's free turn, gyroscopic as it is, gets what the solver added to a plain one. */
static void conclude_pushed(const troupe *cast, size_t place) {
    const scene *stage = cast->stage;
    uint32_t index = cast->members[place];
    mechanism *thing = &stage->def.mechanisms[index];
    const player *own = &cast->own->players.items[place];
    const contact_body *body = &cast->batch.bodies[troupe_first_body(cast, index)];
    double h = stage->def.duration;
    vec3 frame = troupe_group(cast, index)->frame_acceleration;
    vec3 travel =
        vec3_add_scaled(vec3_add_scaled(body->shift.velocity, -h, own->pace), h * h / 2, frame);
    vec3 acceleration = vec3_add_scaled(stage_acceleration(stage, index),
                                        1 / stage->actors.items[index].mass, own->load.force);
    thing->result.pushed = true;
    thing->result.travel = unlocked_part(thing->move_locks, travel);
    thing->result.kick = unlocked_part(thing->move_locks, vec3_scale(h, acceleration));
    if (body->job) {
        thing->angular_momentum = cast->own->jobs.items[place].angular_momentum;
        return;
    }
    vec3 spin_up = mat3_apply(body->inverse_inertia, thing->torque);
    vec3 plain = vec3_scale(h, vec3_add_scaled(stage->motions.items[index].spin, h / 2, spin_up));
    quat added = quat_from_rotation_vector(vec3_subtract(body->shift.angular_velocity, plain));
    thing->links->rotation = quat_normalise(quat_multiply(added, thing->free_rotation));
    thing->angular_momentum = vec3_add_scaled(
        thing->angular_momentum, h, vec3_add(stage_torque(stage, index), own->load.torque));
}

static void fly_free(const scene *stage, size_t index) {
    mechanism *thing = &stage->def.mechanisms[index];
    thing->angular_momentum =
        vec3_add_scaled(thing->angular_momentum, stage->def.duration, thing->torque);
    if (stage->actors.items[index].link_count == 1) {
        thing->links->rotation = thing->free_rotation;
    }
}

static void conclude_player(const troupe *cast, size_t place) {
    uint32_t index = cast->members[place], first = cast->own->sets.items[place];
    mechanism *thing = &cast->stage->def.mechanisms[index];
    const player *players = cast->own->players.items;
    thing->result = (outcome){.group = cast->members[first],
                              .unstable = troupe_group(cast, index)->failed && !thing->guided};
    if (thing->result.unstable || thing->guided) {
        return;
    }
    thing->result.support = players[first].support;
    if (players[place].pushed) {
        thing->result.support = firmer(players[first].support, FOOTING_OTHERS);
        conclude_pushed(cast, place);
    } else {
        fly_free(cast->stage, index);
    }
}

static void conclude_players(void *context, size_t first, size_t end, size_t worker) {
    (void)worker;
    for (size_t place = first; place < end; place++) {
        conclude_player(context, place);
    }
}

void troupe_conclude(troupe *cast) {
    parallel_for(cast->pool, cast->batch.constraint_count, PLAYERS_A_TASK, finish_contacts, cast);
    for (size_t i = 0; i < cast->batch.constraint_count; i++) {
        bear(cast, &cast->stage->contacts.items[cast->touches[i]]);
    }
    if (survey_players(cast)) {
        annul_failed_contacts(cast);
    }
    parallel_for(cast->pool, cast->own->players.count, PLAYERS_A_TASK, conclude_players, cast);
}

void stage_conclude_free(const scene *stage, size_t index, bool failed) {
    mechanism *thing = &stage->def.mechanisms[index];
    thing->result = (outcome){.group = (uint32_t)index, .unstable = failed && !thing->guided};
    if (!failed && !thing->guided) {
        fly_free(stage, index);
    }
}
