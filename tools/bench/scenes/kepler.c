/* A million Earth orbits, each evaluated once, up to a year after its own epoch: half of them low,
 * 45% with eccentricities up to 0.95 and 5% hyperbolic, in random order. Errors are taken against
 * Newton's method in long double, which shares no code with the kernel. */
#include <stdlib.h>
#include <string.h>

#include "physics/orbit/conic_table.h"
#include "tools/bench/measure.h"
#include "tools/bench/peers/orbits.h"
#include "tools/bench/scenes.h"

/* The peer takes only the first tenth, which is seconds of work already. */
enum { ORBIT_COUNT = 1000000, PEER_COUNT = ORBIT_COUNT / 10, NEWTON_LIMIT = 100 };

static const double EARTH_GM = 3.986004418e14;
static const double NOW = 0;
static const double YEAR = 365.25 * 86400;
static const long double LONG_PI = 3.14159265358979323846264338328L;

typedef struct workload {
    state_block blocks[ORBIT_COUNT / ROWS_A_BLOCK + SHELF_COUNT]; /* Shelf after shelf. */
    conic_entry entries[ORBIT_COUNT];
    conic_table table;
    conic orbits[ORBIT_COUNT];
    const conic *pointers[ORBIT_COUNT];
    double times[ORBIT_COUNT];
    state_vector states[ORBIT_COUNT];
    vec3 expected[ORBIT_COUNT];
    orbital_elements elements[PEER_COUNT];
    simd_level level;
    bool out_of_memory;
} workload;

static orbital_elements draw_elements(uint64_t *seed) {
    double kind = measure_uniform(seed, 0, 1);
    double periapsis = measure_uniform(seed, 6.6e6, 8e6);
    orbital_elements elements;
    if (kind < 0.5) {
        elements.eccentricity = measure_uniform(seed, 0, 0.02);
    } else if (kind < 0.95) {
        elements.eccentricity = measure_uniform(seed, 0, 0.95);
    } else {
        elements.eccentricity = measure_uniform(seed, 1.05, 4);
    }
    elements.semi_major_axis = periapsis / (1 - elements.eccentricity);
    elements.inclination = measure_uniform(seed, 0, PI);
    elements.ascending_node = measure_uniform(seed, 0, TAU);
    elements.periapsis_argument = measure_uniform(seed, 0, TAU);
    elements.mean_anomaly = measure_uniform(seed, -PI, PI);
    return elements;
}

/* Returns E or H. Both starts lie beyond the root on its convex side, so Newton cannot stray. */
static long double reference_anomaly(long double e, long double mean) {
    long double size = fabsl(mean);
    long double anomaly = e < 1 ? fminl(size + e, LONG_PI) : asinhl(size / (e - 1));
    for (int i = 0; i < NEWTON_LIMIT; i++) {
        long double step = e < 1 ? (anomaly - e * sinl(anomaly) - size) / (1 - e * cosl(anomaly))
                                 : (e * sinhl(anomaly) - anomaly - size) / (e * coshl(anomaly) - 1);
        anomaly -= step;
        if (step < 1e-11L) {
            break;
        }
    }
    return copysignl(anomaly, mean);
}

static void turn(long double *x, long double *y, long double angle) {
    long double cosine = cosl(angle), sine = sinl(angle);
    long double turned_x = *x * cosine - *y * sine;
    *y = *x * sine + *y * cosine;
    *x = turned_x;
}

static vec3 reference_position(const orbital_elements *elements, double time) {
    long double a = elements->semi_major_axis, e = elements->eccentricity;
    long double mean = elements->mean_anomaly + sqrtl(EARTH_GM / fabsl(a * a * a)) * time;
    long double anomaly = reference_anomaly(e, e < 1 ? remainderl(mean, 2 * LONG_PI) : mean);
    long double x = a * ((e < 1 ? cosl(anomaly) : coshl(anomaly)) - e);
    long double y = a * sqrtl(fabsl(1 - e * e)) * (e < 1 ? sinl(anomaly) : -sinhl(anomaly));
    long double z = 0;
    turn(&x, &y, elements->periapsis_argument);
    turn(&y, &z, elements->inclination);
    turn(&x, &y, elements->ascending_node);
    return (vec3){(double)x, (double)y, (double)z};
}

static void fill(workload *work) {
    uint64_t seed = 1;
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        orbital_elements elements = draw_elements(&seed);
        double age = measure_uniform(&seed, 0, YEAR);
        work->orbits[i] = conic_from_elements(EARTH_GM, &elements, NOW - age);
        work->pointers[i] = &work->orbits[i];
        work->times[i] = NOW;
        work->expected[i] = reference_position(&elements, age);
        if (i < PEER_COUNT) {
            work->elements[i] = elements;
        }
    }
}

static void fill_table(void *context) {
    workload *work = context;
    conic_table_release(&work->table);
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        work->entries[i] = (conic_entry){0};
        work->out_of_memory |= !conic_table_put(&work->table, &work->entries[i], &work->orbits[i]);
    }
}

static void run_table(void *context) {
    workload *work = context;
    state_block *states = work->blocks;
    for (shelf_kind shelf = 0; shelf < SHELF_COUNT; shelf++) {
        size_t count = work->table.shelves[shelf].entries.count;
        conic_table_states(work->level, &work->table, shelf, 0, count, NOW, states);
        states += blocks_for_rows(count);
    }
}

/* Moves the table's states to where the other variants leave theirs. */
static void unpack_states(workload *work) {
    const state_block *states = work->blocks;
    for (shelf_kind shelf = 0; shelf < SHELF_COUNT; shelf++) {
        const conic_shelf *from = &work->table.shelves[shelf];
        for (size_t row = 0; row < from->entries.count; row++) {
            work->states[from->entries.items[row] - work->entries] = state_in_blocks(states, row);
        }
        states += blocks_for_rows(from->entries.count);
    }
    memset(work->blocks, 0, sizeof work->blocks);
}

static void run_batch(void *context) {
    workload *work = context;
    conic_states_at(work->level, ORBIT_COUNT, work->pointers, work->times, work->states);
}

static void run_singly(void *context) {
    workload *work = context;
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        work->states[i] = conic_state_at(work->pointers[i], work->times[i]);
    }
}

static void run_cspice(void *context) {
    workload *work = context;
    for (size_t i = 0; i < PEER_COUNT; i++) {
        work->states[i] = CSPICE_CONICS(EARTH_GM, &work->elements[i], NOW - work->orbits[i].epoch);
    }
}

/* Returns the worst error as a share of the radius, and clears the states for the next variant. */
static double take_error(workload *work, size_t count) {
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        vec3 want = work->expected[i];
        double miss = vec3_distance(work->states[i].position, want) / vec3_length(want);
        worst = isnan(miss) ? INFINITY : fmax(worst, miss);
        work->states[i] = (state_vector){0};
    }
    return worst;
}

/* Returns the time [s] an orbit. */
static double run_variant(report *out, const char *name, void (*run)(void *), workload *work,
                          size_t count) {
    double seconds = measure_seconds(run, work) / (double)count;
    if (run == run_table) {
        unpack_states(work);
    }
    report_variant(out, name, "ns", 1e9 * seconds, "ns an orbit");
    report_variant(out, name, "error", take_error(work, count), "of the radius, at worst");
    return seconds;
}

static void compare(report *out, workload *work) {
    double single = run_variant(out, "single", run_singly, work, ORBIT_COUNT);
    double seconds[SIMD_LEVEL_COUNT] = {0};
    simd_level best = simd_best_level();
    for (work->level = SIMD_SCALAR; work->level <= best; work->level++) {
        seconds[work->level] =
            run_variant(out, simd_level_name(work->level), run_table, work, ORBIT_COUNT);
    }
    work->level = best;
    run_variant(out, "pointers", run_batch, work, ORBIT_COUNT);
    report_figure(out, "vs_scalar", seconds[SIMD_SCALAR] / seconds[best],
                  "times faster, the table at its widest than in scalar code (target: 4)");
    report_figure(out, "vs_single", single / seconds[best],
                  "times faster, the table at its widest than a call an orbit");
    if (CSPICE_CONICS) {
        double peer = run_variant(out, "cspice", run_cspice, work, PEER_COUNT);
        report_figure(out, "vs_cspice", peer / seconds[best], "times faster (target: 200)");
    } else {
        report_skipped(out, "cspice");
    }
}

bool scene_kepler(report *out) {
    workload *work = aligned_alloc(_Alignof(workload), sizeof *work);
    if (!work) {
        return false;
    }
    memset(work, 0, sizeof *work);
    fill(work);
    double filling = measure_seconds(fill_table, work) / ORBIT_COUNT;
    bool filled = !work->out_of_memory;
    if (filled) {
        report_figure(out, "fill_ns", 1e9 * filling, "ns an orbit, to put it in the table");
        compare(out, work);
    }
    conic_table_release(&work->table);
    free(work);
    return filled;
}
