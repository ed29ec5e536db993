/* Minimises |u|² / 2 + |A u - b|² / 2ε within the bounds, by way of its dual: each setting is its
 * column · λ, clipped, and λ has only six numbers. The dual is concave and piecewise quadratic, so
 * Newton's method with a halving line search ends in a few steps, however many actuators there are.
 */
#include "physics/control/allocation.h"

enum { AXES = 6, MOST_NEWTON_STEPS = 24, MOST_HALVINGS = 40 };

/* ε, for columns scaled to at most 1: the share of what is wanted that is given up for economy. */
static const double SLACK = 1e-6;

/* Of what is wanted: a gradient this small has converged. */
static const double TOLERANCE = 1e-9;

typedef struct column {
    double at[AXES];
} column;

typedef struct problem {
    actuator *all;
    size_t count;
    double force_weight, torque_weight;
    column wanted;
} problem;

static column column_of(const problem *task, wrench load) {
    vec3 force = vec3_scale(task->force_weight, load.force);
    vec3 torque = vec3_scale(task->torque_weight, load.torque);
    return (column){{force.x, force.y, force.z, torque.x, torque.y, torque.z}};
}

static double dot(const column *a, const column *b) {
    double sum = 0;
    for (int i = 0; i < AXES; i++) {
        sum += a->at[i] * b->at[i];
    }
    return sum;
}

static column add_scaled(column a, double factor, const column *b) {
    for (int i = 0; i < AXES; i++) {
        a.at[i] += factor * b->at[i];
    }
    return a;
}

static double clipped(const actuator *each, double setting) {
    return fmin(1, fmax(each->one_way ? 0 : -1, setting));
}

static double dual_value(const problem *task, const column *price) {
    double value = dot(price, &task->wanted) - SLACK * dot(price, price) / 2;
    for (const actuator *each = task->all; each < task->all + task->count; each++) {
        column own = column_of(task, each->full);
        double pull = dot(&own, price), setting = clipped(each, pull);
        value -= setting * (pull - setting / 2);
    }
    return value;
}

/* Returns the dual's gradient, and gives its curvature, which comes of those that are not clipped.
 */
static column dual_slope(const problem *task, const column *price, column curvature[AXES]) {
    column slope = add_scaled(task->wanted, -SLACK, price);
    for (int i = 0; i < AXES; i++) {
        curvature[i] = (column){{0}};
        curvature[i].at[i] = SLACK;
    }
    for (const actuator *each = task->all; each < task->all + task->count; each++) {
        column own = column_of(task, each->full);
        double pull = dot(&own, price), setting = clipped(each, pull);
        slope = add_scaled(slope, -setting, &own);
        for (int i = 0; setting == pull && i < AXES; i++) {
            curvature[i] = add_scaled(curvature[i], own.at[i], &own);
        }
    }
    return slope;
}

/* Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix. */
static column solve(column rows[AXES], column right) {
    for (int pivot = 0; pivot < AXES; pivot++) {
        for (int i = 0; i < AXES; i++) {
            double factor = i == pivot ? 0 : rows[i].at[pivot] / rows[pivot].at[pivot];
            rows[i] = add_scaled(rows[i], -factor, &rows[pivot]);
            right.at[i] -= factor * right.at[pivot];
        }
    }
    for (int i = 0; i < AXES; i++) {
        right.at[i] /= rows[i].at[i];
    }
    return right;
}

/* Returns false if no step along `stride` gains anything. */
static bool climb(const problem *task, column *price, const column *stride) {
    double before = dual_value(task, price);
    for (int i = 0; i < MOST_HALVINGS; i++) {
        column trial = add_scaled(*price, ldexp(1, -i), stride);
        if (dual_value(task, &trial) > before) {
            *price = trial;
            return true;
        }
    }
    return false;
}

static column find_price(const problem *task) {
    column price = {{0}};
    double enough = TOLERANCE * TOLERANCE * dot(&task->wanted, &task->wanted);
    for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
        column curvature[AXES];
        column slope = dual_slope(task, &price, curvature);
        column stride = solve(curvature, slope);
        if (dot(&slope, &slope) <= enough || !climb(task, &price, &stride)) {
            break;
        }
    }
    return price;
}

wrench allocation_solve(actuator *all, size_t count, wrench wanted, double arm) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(
            largest, hypot(arm * vec3_length(all[i].full.force), vec3_length(all[i].full.torque)));
    }
    double scale = largest > 0 ? 1 / largest : 0;
    problem task = {all, count, .force_weight = scale * arm, .torque_weight = scale};
    task.wanted = column_of(&task, wanted);
    column price = find_price(&task);
    wrench sum = {0};
    for (actuator *each = all; each < all + count; each++) {
        column own = column_of(&task, each->full);
        each->setting = clipped(each, dot(&own, &price));
        sum = wrench_add(sum, wrench_scale(each->setting, each->full));
    }
    return sum;
}

static double most_of(const actuator *each, double along) {
    return each->one_way ? fmax(0, along) : fabs(along);
}

double allocation_most_torque(const actuator *all, size_t count, vec3 axis) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += most_of(&all[i], vec3_dot(all[i].full.torque, axis));
    }
    return sum;
}

double allocation_most_force(const actuator *all, size_t count, vec3 axis) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += most_of(&all[i], vec3_dot(all[i].full.force, axis));
    }
    return sum;
}
