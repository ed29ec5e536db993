#include "tools/bench/rigid/gauges.h"

static const double MILLIMETRES = 1000;

/* The greatest distance between the places where a weld's two boxes would have its anchor. */
static double joint_error(const layout *plan, const rigid_motion *start, const rigid_motion *now) {
    (void)start;
    double worst = 0;
    for (size_t i = 0; i < plan->crafts.count; i++) {
        const craft *whole = &plan->crafts.items[i];
        for (uint32_t j = 0; j < whole->weld_count; j++) {
            const weld *held = &plan->welds.items[whole->first_weld + j];
            uint32_t a = whole->first_box + held->boxes.first;
            uint32_t b = whole->first_box + held->boxes.second;
            vec3 from_a = vec3_subtract(held->anchor, plan->boxes.items[a].centre);
            vec3 from_b = vec3_subtract(held->anchor, plan->boxes.items[b].centre);
            worst = worse(worst, vec3_distance(rigid_motion_at(&now[a], from_a).position,
                                               rigid_motion_at(&now[b], from_b).position));
        }
    }
    return MILLIMETRES * worst;
}

static double final_speed(const layout *plan, const rigid_motion *start, const rigid_motion *now) {
    (void)plan, (void)start;
    return vec3_length(now[0].velocity);
}

static double drift(const layout *plan, const rigid_motion *start, const rigid_motion *now) {
    double worst = 0;
    for (size_t i = 0; i < plan->boxes.count; i++) {
        worst = worse(worst, vec3_distance(now[i].position, start[i].position));
    }
    return MILLIMETRES * worst;
}

/* Returns how far [m] a box reaches from its centre along a unit `direction`. */
static double reach(const box *part, quat rotation, vec3 direction) {
    vec3 own = quat_unrotate(rotation, direction);
    return vec3_dot(part->size, (vec3){fabs(own.x), fabs(own.y), fabs(own.z)}) / 2;
}

/* Returns the shortest move [m] that parts two boxes, by the separating axis theorem: it is along
 * an axis of one of them, or across one of each. It is not positive if they are apart. */
static double depth_between(const box *a, const rigid_motion *at_a, const box *b,
                            const rigid_motion *at_b) {
    enum { AXIS_COUNT = 15 };
    const vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec3 axes[AXIS_COUNT], between = vec3_subtract(at_b->position, at_a->position);
    for (int i = 0; i < 3; i++) {
        axes[i] = quat_rotate(at_a->rotation, units[i]);
        axes[3 + i] = quat_rotate(at_b->rotation, units[i]);
    }
    for (int i = 0; i < 9; i++) {
        axes[6 + i] = vec3_unit(vec3_cross(axes[i / 3], axes[3 + i % 3]));
    }
    double least = INFINITY;
    for (int i = 0; i < AXIS_COUNT; i++) {
        if (!vec3_is_zero(axes[i])) {
            double both = reach(a, at_a->rotation, axes[i]) + reach(b, at_b->rotation, axes[i]);
            least = fmin(least, both - fabs(vec3_dot(between, axes[i])));
        }
    }
    return least;
}

/* The deepest that a box is in the ground, or in a box of another craft. */
static double overlap(const layout *plan, const rigid_motion *start, const rigid_motion *now) {
    (void)start;
    const box *boxes = plan->boxes.items;
    double worst = 0;
    for (size_t k = 0; k < plan->crafts.count; k++) {
        const craft *whole = &plan->crafts.items[k];
        for (size_t i = whole->first_box; i < whole->first_box + whole->box_count; i++) {
            double below = reach(&boxes[i], now[i].rotation, (vec3){0, 0, 1}) - now[i].position.z;
            worst = worse(worst, below);
            for (size_t j = 0; j < whole->first_box; j++) {
                double radii = (vec3_length(boxes[i].size) + vec3_length(boxes[j].size)) / 2;
                if (vec3_distance(now[i].position, now[j].position) < radii) {
                    worst = worse(worst, depth_between(&boxes[i], &now[i], &boxes[j], &now[j]));
                }
            }
        }
    }
    return MILLIMETRES * worst;
}

typedef struct invariants {
    vec3 angular_momentum; /* kg m²/s, about the origin */
    double energy;         /* J, kinetic */
} invariants;

static invariants invariants_of(const layout *plan, const rigid_motion *motions) {
    invariants sum = {0};
    for (size_t i = 0; i < plan->boxes.count; i++) {
        const rigid_motion *at = &motions[i];
        mass_properties own = box_mass(&plan->boxes.items[i]);
        vec3 momentum = vec3_scale(own.mass, at->velocity);
        vec3 spin = quat_unrotate(at->rotation, at->angular_velocity);
        vec3 turning = quat_rotate(at->rotation, mat3_apply(own.inertia, spin));
        sum.angular_momentum =
            vec3_add(sum.angular_momentum, vec3_add(turning, vec3_cross(at->position, momentum)));
        sum.energy +=
            (vec3_dot(momentum, at->velocity) + vec3_dot(turning, at->angular_velocity)) / 2;
    }
    return sum;
}

static double momentum_drift(const layout *plan, const rigid_motion *start,
                             const rigid_motion *now) {
    vec3 before = invariants_of(plan, start).angular_momentum;
    return vec3_distance(invariants_of(plan, now).angular_momentum, before) / vec3_length(before);
}

static double energy_drift(const layout *plan, const rigid_motion *start, const rigid_motion *now) {
    return fabs(invariants_of(plan, now).energy / invariants_of(plan, start).energy - 1);
}

const gauge GAUGE_JOINT_ERROR = {"joint_error", "mm, at worst", true, joint_error};
const gauge GAUGE_FINAL_SPEED = {"final_speed", "m/s, of the bottom cube", false, final_speed};
const gauge GAUGE_OVERLAP = {"overlap", "mm, the deepest at the end", false, overlap};
const gauge GAUGE_DRIFT = {"drift", "mm, the farthest that a part has moved", false, drift};
const gauge GAUGE_MOMENTUM_DRIFT = {"momentum_drift", "of the angular momentum, at worst", true,
                                    momentum_drift};
const gauge GAUGE_ENERGY_DRIFT = {"energy_drift", "of the energy, at worst", true, energy_drift};
