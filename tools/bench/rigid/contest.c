/* Every engine takes all of a scene's steps, and only the steps are timed. A shared machine's pace
 * drifts from second to second, so two that are compared take turns, a few steps at a time. The
 * first run is watched by the gauges. A short one is then repeated, and the median counts: the best
 * would favour whoever gets more runs. */
#include "tools/bench/rigid/contest.h"

#include <stdio.h>

#include "tools/bench/measure.h"
#include "tools/bench/rigid/served.h"
#include "tools/bench/samples.h"

enum { MOST_RUNS = 9, TURNS_A_RUN = 10, TEXT_SIZE = 128 };

static const double PATIENCE = 4; /* s of steps, after which an engine is not run again */

typedef struct trial {
    const contest *rules;
    engine_setup setup;
    rigid_motion *now; /* By box. */
} trial;

typedef struct score {
    double step_time; /* s */
    double slowness;  /* Its time over that of ours, on one thread and the widest vectors. */
    double readings[MOST_CHECKS];
} score;

static void read_gauges(const trial *run, bool last, double *readings) {
    for (int i = 0; i < MOST_CHECKS && run->rules->checks[i].measure; i++) {
        const gauge *measure = run->rules->checks[i].measure;
        if (measure->every_step || last) {
            double reading = measure->read(run->setup.plan, run->setup.start, run->now);
            readings[i] = worse(readings[i], reading);
        }
    }
}

/* One engine's run. */
typedef struct entrant {
    const engine *runner;
    void *world;
    double seconds;
    double *readings; /* Null if it is not watched. */
} entrant;

static bool take_turn(const trial *run, entrant *own, int turn) {
    int steps = run->rules->steps;
    for (int step = steps * turn / TURNS_A_RUN; step < steps * (turn + 1) / TURNS_A_RUN; step++) {
        double start = measure_now();
        if (!own->runner->step(own->world)) {
            return false;
        }
        own->seconds += measure_now() - start;
        if (own->readings) {
            own->runner->read(own->world, run->now);
            read_gauges(run, step + 1 == steps, own->readings);
        }
    }
    return true;
}

/* `usual` is null for a run with no other beside it. */
static bool run_once(const trial *run, const engine_setup *setup, entrant *own, entrant *usual) {
    own->world = own->runner->create(setup);
    if (!own->world) {
        return false;
    }
    bool stepped = !usual || (usual->world = usual->runner->create(&run->setup));
    for (int turn = 0; stepped && turn < TURNS_A_RUN; turn++) {
        stepped = take_turn(run, own, turn) && (!usual || take_turn(run, usual, turn));
    }
    if (usual && usual->world) {
        usual->runner->destroy(usual->world);
    }
    own->runner->destroy(own->world);
    return stepped;
}

/* With no `setup` of its own, the engine is ours as usual, and is compared with nothing. */
static bool score_engine(const trial *run, const engine *runner, const engine_setup *setup,
                         score *result) {
    *result = (score){0};
    double seconds[MOST_RUNS] = {0}, ratios[MOST_RUNS] = {0}, spent = 0;
    size_t count = 0;
    for (; count < MOST_RUNS && spent < PATIENCE; count++) {
        /* Those that vary ours give its bits, and watching them would only slow them. */
        bool watched = count == 0 && (!setup || runner != &ENGINE_OURS);
        entrant own = {runner, .readings = watched ? result->readings : NULL};
        entrant usual = {.runner = &ENGINE_OURS};
        if (!run_once(run, setup ? setup : &run->setup, &own, setup ? &usual : NULL)) {
            return false;
        }
        spent += seconds[count] = own.seconds;
        ratios[count] = setup ? own.seconds / usual.seconds : 1;
    }
    result->step_time = samples_quantile((samples){seconds, count}, 0.5) / run->rules->steps;
    result->slowness = samples_quantile((samples){ratios, count}, 0.5);
    return true;
}

static void report_aimed(report *out, const char *variant, const char *name, double value,
                         const char *unit, const char *target) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, target ? "%s (target: %s)" : "%s", unit, target);
    report_variant(out, variant, name, value, text);
}

static void report_score(report *out, const contest *rules, const char *name, const score *result,
                         bool with_targets) {
    report_variant(out, name, "ms", 1e3 * result->step_time, "ms a step");
    for (int i = 0; i < MOST_CHECKS && rules->checks[i].measure; i++) {
        const check *row = &rules->checks[i];
        report_aimed(out, name, row->measure->name, result->readings[i], row->measure->unit,
                     with_targets ? row->target : NULL);
    }
}

static bool run_scalar(report *out, const trial *run) {
    score scalar;
    engine_setup setup = run->setup;
    setup.simd = SIMD_SCALAR;
    if (!score_engine(run, &ENGINE_OURS, &setup, &scalar)) {
        return false;
    }
    report_aimed(out, "vs", "scalar", scalar.slowness, "times faster than our scalar build",
                 run->rules->scalar_target);
    return true;
}

static bool run_two_threads(report *out, const trial *run) {
    score shared;
    engine_setup setup = run->setup;
    setup.pool = pool_create(2);
    bool done = setup.pool && score_engine(run, &ENGINE_OURS, &setup, &shared);
    pool_destroy(setup.pool);
    if (done) {
        report_aimed(out, "two", "threads", 1 / shared.slowness, "times faster than one",
                     run->rules->threads_target);
    }
    return done;
}

/* Returns the greatest distance [m] of a craft's centre of mass from where `now` has it. */
static double widest_gap(const layout *plan, const rigid_motion *now, const vec3 *centres) {
    double widest = 0;
    for (size_t i = 0; i < plan->crafts.count; i++) {
        const craft *whole = &plan->crafts.items[i];
        double mass = 0;
        vec3 weighted = {0, 0, 0};
        for (uint32_t j = whole->first_box; j < whole->first_box + whole->box_count; j++) {
            mass += plan->boxes.items[j].mass;
            weighted = vec3_add_scaled(weighted, plan->boxes.items[j].mass,
                                       vec3_subtract(now[j].position, centres[i]));
        }
        widest = worse(widest, vec3_length(weighted) / mass);
    }
    return widest;
}

/* `run` still holds where our engine left the boxes, which shows that the two fly the same scene.
 */
static bool run_service(report *out, const trial *run) {
    const layout *plan = run->setup.plan;
    vec3 *centres = calloc(plan->crafts.count, sizeof *centres);
    double seconds = 0;
    error err;
    if (!centres) {
        return false;
    }
    bool done = report_outcome(served_fly(plan, run->rules->steps, &seconds, centres, &err), &err);
    if (done) {
        report_variant(out, "service", "ms", 1e3 * seconds / run->rules->steps,
                       "ms a step, with effects, anchors and events");
        report_variant(out, "service", "gap", 1e3 * widest_gap(plan, run->now, centres),
                       "mm from ours at the end, at worst");
    }
    free(centres);
    return done;
}

static bool run_rival(report *out, const trial *run, const rival *other) {
    if (!other->runner->create) {
        report_skipped(out, other->name);
        return true;
    }
    score theirs;
    if (!score_engine(run, other->runner, &run->setup, &theirs)) {
        return false;
    }
    report_score(out, run->rules, other->name, &theirs, false);
    report_aimed(out, "vs", other->name, theirs.slowness, "times faster", other->target);
    return true;
}

static bool run_all(report *out, const trial *run) {
    const contest *rules = run->rules;
    score ours;
    if (!score_engine(run, &ENGINE_OURS, NULL, &ours)) {
        return false;
    }
    report_score(out, rules, "ours", &ours, true);
    if (rules->real_time_target) {
        report_aimed(out, "real", "time", STEP_DURATION / ours.step_time,
                     "times faster than real time, on one thread", rules->real_time_target);
    }
    bool done = run_scalar(out, run) && run_two_threads(out, run) &&
                (!rules->served || run_service(out, run));
    for (int i = 0; done && i < MOST_RIVALS && rules->rivals[i].name; i++) {
        done = run_rival(out, run, &rules->rivals[i]);
    }
    return done;
}

bool contest_run(report *out, const contest *rules) {
    layout plan = {0};
    rules->lay_out(&plan);
    rigid_motion *start = calloc(plan.boxes.count, sizeof *start);
    rigid_motion *now = calloc(plan.boxes.count, sizeof *now);
    bool done = !plan.failed && start && now;
    if (done) {
        layout_start(&plan, start);
        done = run_all(out, &(trial){rules, {&plan, start, simd_best_level(), NULL}, now});
    }
    free(start);
    free(now);
    layout_free(&plan);
    return done;
}
