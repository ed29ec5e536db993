/* Makes a constraint of each touch, and begins its contact. */
#include "physics/collision/geometry.h"
#include "physics/scene/troupe.h"

/* [m/s] The least closing speed that rebounds: at a first meeting, and between parts that have not
 * been clear since their last, which gravity would otherwise keep rattling. */
static const double LEAST_FIRST_BOUNCE = 1e-3, LEAST_LATER_BOUNCE = 0.5;

enum { TOUCHES_AHEAD = 4 }; /* So many are on their way from memory. */

/* One of the two things that touch. */
typedef struct party {
    const material *surface;
    double inverse_mass; /* Of its whole mechanism. */
    uint32_t body;
    bool crashed;
} party;

static party party_of(const troupe *cast, const found_touch *found, int side) {
    uint32_t index = found->key.mechanisms[side];
    const actor *role = &cast->stage->actors.items[index];
    const material *surface = &cast->stage->def.mechanisms[index].materials[found->key.parts[side]];
    return (party){surface, role->guided ? 0 : 1 / role->mass,
                   troupe_first_body(cast, index) + found->links[side],
                   !role->guided && found->speed > surface->crash_speed};
}

/* The ground is like whatever touches it. */
static party ground_of(const troupe *cast, uint32_t index, const material *surface) {
    return (party){.surface = surface,
                   .body = troupe_first_body(cast, index) +
                           cast->stage->actors.items[index].link_count};
}

/* A point that falls short in this step must keep its speed, which the next step is to judge. The
 * solvers' paths are a little off the swept ones, so it is set further out of their reach. */
static void defer_if_short(contact_point *solved, const touch_point *point, double judged_speed,
                           double duration) {
    double closed = point->closing * duration;
    solved->deferred = (point->closing > judged_speed) & (point->separation >= closed);
    solved->separation = point->separation + (solved->deferred ? lesser(closed, TOUCH_MARGIN) : 0);
}

static void add_points(const scene *stage, const found_touch *found, contact_constraint *added) {
    const touch *shape = found->shape;
    const rigid_motion *link =
        &stage->def.mechanisms[found->key.mechanisms[0]].links[found->links[0]];
    bool grounded = found->key.mechanisms[1] == CONTACT_GROUND;
    added->normal = shape->normal;
    added->count = shape->count;
    for (uint32_t i = 0; i < shape->count; i++) {
        const touch_point *point = &shape->points[i];
        contact_point *solved = &added->points[i];
        solved->arms[0] = point->arms[1];
        solved->arms[1] = grounded ? vec3_add(link->position, point->arms[1]) : point->arms[0];
        solved->impulse = found_guess(found, i);
        defer_if_short(solved, point, shape->speed, stage->def.duration);
    }
}

/* A part that is breaking pushes back with no more than would stop its own mass. Any contact may
 * have to bear the heaviest of its group, so none is softer than one between two of those. */
static void add_constraint(const troupe *cast, size_t index) {
    const found_touch *found = &cast->stage->found.items[cast->touches[index]];
    const uint32_t *ends = found->key.mechanisms;
    party own = party_of(cast, found, 0);
    party other = ends[1] == CONTACT_GROUND ? ground_of(cast, ends[0], own.surface)
                                            : party_of(cast, found, 1);
    double breaking = lesser(own.crashed ? own.surface->mass : INFINITY,
                             other.crashed ? other.surface->mass : INFINITY);
    contact_constraint *added = &cast->batch.constraints[index];
    added->bodies[0] = own.body;
    added->bodies[1] = other.body;
    added->friction = sqrt(own.surface->friction * other.surface->friction);
    added->restitution =
        isfinite(breaking) ? 0 : greater(own.surface->restitution, other.surface->restitution);
    added->least_bounce = found->was_met ? LEAST_LATER_BOUNCE : LEAST_FIRST_BOUNCE;
    added->mass = greater(1 / (own.inverse_mass + other.inverse_mass),
                          troupe_group(cast, ends[0])->heaviest / 2);
    added->most_impulse =
        isfinite(breaking) ? breaking * found->speed / found->shape->count : INFINITY;
    add_points(cast->stage, found, added);

    contact *met = &cast->stage->contacts.items[cast->touches[index]];
    met->crashed[0] = own.crashed;
    met->crashed[1] = other.crashed;
    met->loads[0].torque = (vec3){0, 0, 0};
}

PREFETCH_INLINE void fetch_touch(const troupe *cast, size_t index) {
    const found_touch *found = &cast->stage->found.items[cast->touches[index]];
    prefetch(found->shape, sizeof(touch));
    if (found->before) {
        prefetch(found->before, sizeof(contact_memory));
    }
    prefetch(&cast->stage->contacts.items[cast->touches[index]], sizeof(contact));
}

static void add_constraints(void *context, size_t first, size_t end, size_t worker) {
    (void)worker;
    for (size_t i = first; i < end; i++) {
        if (i + TOUCHES_AHEAD < end) {
            fetch_touch(context, i + TOUCHES_AHEAD);
        }
        add_constraint(context, i);
    }
}

void troupe_add_constraints(troupe *cast) {
    parallel_for(cast->pool, cast->batch.constraint_count, PLAYERS_A_TASK, add_constraints, cast);
    /* These come one at a time, because several may brake one body. */
    for (size_t i = 0; i < cast->batch.constraint_count; i++) {
        const found_touch *found = &cast->stage->found.items[cast->touches[i]];
        if (found->key.mechanisms[1] == CONTACT_GROUND) {
            cast->stage->contacts.items[cast->touches[i]].loads[0].torque =
                troupe_resist_rolling(cast, found);
        }
    }
}
