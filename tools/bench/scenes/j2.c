/* Thirty days in low Earth orbit with J2. Each integrator is given the service's gravity, and the
 * loosest tolerance at which it ends within a centimetre. Errors are taken against Gragg's
 * extrapolated midpoint rule in long double, which shares no code with either. */
#include <string.h>

#include "service/fields/fields.h"
#include "tools/bench/measure.h"
#include "tools/bench/peers/orbits.h"
#include "tools/bench/scenes.h"

enum { VALUES = 6, REFERENCE_STEPS = 43200, REFERENCE_LEVELS = 6, MOST_TIGHTENINGS = 60 };

static const double GM = 3.986004418e14, RADIUS = 6378137, J2 = 1.08262668e-3;
static const double DURATION = 30 * 86400, GOAL = 0.01; /* s, m */

/* Each tightening costs an eighth-order method 2% more steps. */
static const double LOOSEST_TOLERANCE = 1e-12, TIGHTENING = 0.85;

/* Some 400 km up, at an inclination of 51.6°. */
static const double START[VALUES] = {6778137, 0, 0, 0, 4765, 6012};

typedef struct long_state {
    long double values[VALUES];
} long_state;

/* Returns `from`, moved on for `step` at the rates that hold `at` another state. */
static long_state drifted(long_state from, long double step, const long_state *at) {
    const long double *r = at->values;
    long double square = r[0] * r[0] + r[1] * r[1] + r[2] * r[2];
    long double central = -GM / (square * sqrtl(square));
    long double bulge = 1.5L * J2 * RADIUS * RADIUS / square, polar = 5 * r[2] * r[2] / square;
    for (int i = 0; i < 3; i++) {
        from.values[i] += step * r[i + 3];
        from.values[i + 3] += step * central * r[i] * (1 + bulge * ((i == 2 ? 3 : 1) - polar));
    }
    return from;
}

static long_state by_midpoints(long_state start, long double duration, int steps) {
    long_state before = start, now = drifted(start, duration / steps, &start);
    for (int i = 1; i < steps; i++) {
        long_state next = drifted(before, 2 * duration / steps, &now);
        before = now;
        now = next;
    }
    return now;
}

/* Level k takes 2(k + 1) steps, and Neville's rule carries their results to a step of zero. */
static long_state extrapolated(long_state start, long double duration) {
    long_state table[REFERENCE_LEVELS];
    for (int level = 0; level < REFERENCE_LEVELS; level++) {
        table[level] = by_midpoints(start, duration, 2 * (level + 1));
        for (int k = level; k > 0; k--) {
            long double ratio = (long double)(level + 1) / k;
            for (int i = 0; i < VALUES; i++) {
                long double finer = table[k].values[i], *coarser = &table[k - 1].values[i];
                *coarser = finer + (finer - *coarser) / (ratio * ratio - 1);
            }
        }
    }
    return table[0];
}

static vec3 reference_position(void) {
    long_state state;
    for (int i = 0; i < VALUES; i++) {
        state.values[i] = START[i];
    }
    for (int i = 0; i < REFERENCE_STEPS; i++) {
        state = extrapolated(state, DURATION / REFERENCE_STEPS);
    }
    return (vec3){(double)state.values[0], (double)state.values[1], (double)state.values[2]};
}

typedef struct earth {
    planets all;
    size_t *calls;
} earth;

static void rates_of(const void *context, double time, const double *values, double *rates) {
    const earth *world = context;
    vec3 pull = fields_gravity(&world->all, (model_list){0}, world->all.bodies.items,
                               (vec3){values[0], values[1], values[2]}, time);
    const double result[VALUES] = {values[3], values[4], values[5], pull.x, pull.y, pull.z};
    memcpy(rates, result, sizeof result);
    ++*world->calls;
}

/* As in the service, no step is cut short to meet the time that is asked for. */
static bool solve_ours(const ode *system, double duration, double *values) {
    integrator solver;
    integrator_begin(&solver, system, values, 0);
    while (solver.end < duration) {
        if (!integrator_step(&solver, system, INFINITY)) {
            return false;
        }
    }
    integrator_values_at(&solver, system, duration, values);
    return true;
}

typedef struct trial {
    ode_solver *solve;
    ode system;
    vec3 expected;
    size_t calls;
    double error; /* m */
} trial;

static void run_trial(void *context) {
    trial *run = context;
    double values[VALUES];
    memcpy(values, START, sizeof values);
    run->calls = 0;
    run->error = run->solve(&run->system, DURATION, values)
                     ? vec3_distance((vec3){values[0], values[1], values[2]}, run->expected)
                     : INFINITY;
}

/* Only the last trial's evaluations of gravity, each waiting for the one before as stages do. */
static void run_gravity_alone(void *context) {
    trial *run = context;
    double values[VALUES], rates[VALUES];
    memcpy(values, START, sizeof values);
    size_t wanted = run->calls;
    for (run->calls = 0; run->calls < wanted;) {
        rates_of(run->system.context, 0, values, rates);
        values[0] = START[0] + rates[3];
    }
}

/* Returns the time [s] that `solve` takes to reach the goal, or NAN if it never does. */
static double time_to_goal(report *out, const char *name, ode_solver *solve, trial *run) {
    run->solve = solve;
    run->system.tolerance = LOOSEST_TOLERANCE;
    run_trial(run);
    for (int i = 0; i < MOST_TIGHTENINGS && !(run->error < GOAL); i++) {
        run->system.tolerance *= TIGHTENING;
        run_trial(run);
    }
    double seconds = measure_seconds(run_trial, run);
    report_variant(out, name, "ms", 1e3 * seconds, "ms");
    report_variant(out, name, "error", 1e3 * run->error, "mm (target: under 10)");
    report_variant(out, name, "tolerance", run->system.tolerance, "relative, in a step");
    report_variant(out, name, "calls", (double)run->calls, "evaluations of gravity");
    return run->error < GOAL ? seconds : NAN;
}

static bool compare(report *out, earth *world) {
    trial run = {.solve = solve_ours,
                 .system = {VALUES, rates_of, world, 2, {{3, 1}, {3, 1e-3}}, INTEGRATOR_TOLERANCE},
                 .expected = reference_position()};
    world->calls = &run.calls;
    report_variant(out, "service", "ms", 1e3 * measure_seconds(run_trial, &run),
                   "ms, at the service's own tolerance");
    report_variant(out, "service", "error", 1e3 * run.error, "mm, likewise");
    double ours = time_to_goal(out, "ours", solve_ours, &run);
    report_variant(out, "limit", "ms", 1e3 * measure_seconds(run_gravity_alone, &run),
                   "ms, for as many evaluations alone");
    if (!GSL_RK8PD) {
        report_skipped(out, "gsl");
        return !isnan(ours);
    }
    double ratio = time_to_goal(out, "gsl", GSL_RK8PD, &run) / ours;
    if (!isnan(ratio)) {
        report_figure(out, "vs_gsl", ratio, "times faster (target: 1)");
    }
    return !isnan(ratio);
}

bool scene_j2(report *out) {
    double zonal = J2;
    body_record record = {.name = "Earth",
                          .gm = GM,
                          .radius = RADIUS,
                          .pole = {0, 0, 1},
                          .zonal = {.items = &zonal, .count = 1}};
    system_record system = {.name = "Earth alone", .bodies = {.items = &record, .count = 1}};
    arena memory = {0};
    earth world;
    error err;
    bool done =
        planets_build(&system, &world.all, &memory, &err) == STATUS_OK && compare(out, &world);
    arena_release(&memory);
    return done;
}
