/* A stage runs in a child process, so that its peak memory is its own. Its time is one thread's
 * processor time: a sync costs the same at both sizes, and would only hide growth. A shared
 * machine's pace drifts from second to second, so each large run is compared with the mean of small
 * ones just before and after it, and the median of those ratios is given. */
#include "tools/bench/scaling/series.h"

#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/bench/measure.h"
#include "tools/bench/samples.h"
#include "tools/bench/saves/footprint.h"

enum { ROUNDS = 5, SMALL_RUNS = 6, NAME_SIZE = 48 };

/* The runs of one round, of which the middle one is the large. */
enum { RUNS = SMALL_RUNS + 1, LARGE_RUN = SMALL_RUNS / 2 };

typedef struct cost {
    double seconds, bytes;
} cost;

/* By round: what a stage cost at the larger size, and by what factors that was more. */
typedef struct tally {
    double seconds[ROUNDS], bytes[ROUNDS], time_factors[ROUNDS], memory_factors[ROUNDS];
} tally;

/* What a child hands back, in memory that it shares with its parent. */
typedef struct outcome {
    cost spent;
    status result;
    error err;
} outcome;

static void run_child(const series_stage *stage, const scratch_saves *scratch, size_t size,
                      outcome *shared) {
    trial now = {.folder = scratch->folder, .size = size};
    host_def def = {.data = scratch->folder, .simd = simd_best_level(), .threads = 1};
    double bytes = footprint_begin(), seconds = measure_processor();
    shared->result = host_open(&def, &now.saves, &shared->err);
    if (shared->result == STATUS_OK) {
        shared->result = stage->run(&now, &shared->err);
    }
    host_close(now.saves);
    shared->spent = (cost){measure_processor() - seconds, footprint_peak() - bytes};
    _exit(0);
}

static status run_stage(const series_stage *stage, const scratch_saves *scratch, size_t size,
                        cost *spent, error *err) {
    outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    TRY(ALLOCATED(shared != MAP_FAILED, err));
    shared->result = FAIL(&shared->err, STATUS_STORAGE, "a stage's process did not finish");
    pid_t child = fork();
    if (child == 0) {
        run_child(stage, scratch, size, shared);
    } else if (child > 0) {
        waitpid(child, NULL, 0);
    }
    outcome got = *shared;
    munmap(shared, sizeof *shared);
    *err = got.err;
    *spent = got.spent;
    return got.result;
}

static size_t count_stages(const series *story) {
    size_t count = 0;
    while (count < MOST_SERIES_STAGES && story->stages[count].run) {
        count++;
    }
    return count;
}

static status weigh_stage(const series_stage *stage, const scratch_saves runs[], size_t size,
                          int round, tally *costs, error *err) {
    cost small = {0}, large = {0};
    for (size_t i = 0; i < RUNS; i++) {
        cost spent;
        TRY(run_stage(stage, &runs[i], i == LARGE_RUN ? GROWTH * size : size, &spent, err));
        cost *sum = i == LARGE_RUN ? &large : &small;
        *sum = (cost){sum->seconds + spent.seconds, sum->bytes + spent.bytes};
    }
    costs->seconds[round] = large.seconds;
    costs->bytes[round] = large.bytes;
    costs->time_factors[round] = SMALL_RUNS * large.seconds / small.seconds;
    costs->memory_factors[round] = SMALL_RUNS * large.bytes / small.bytes;
    return STATUS_OK;
}

static status run_round(const series *story, int round, tally costs[], error *err) {
    scratch_saves runs[RUNS];
    size_t opened = 0;
    status result = STATUS_OK;
    while (opened < RUNS && (result = scratch_open(&runs[opened], err)) == STATUS_OK) {
        opened++;
    }
    for (size_t i = 0; result == STATUS_OK && i < count_stages(story); i++) {
        result = weigh_stage(&story->stages[i], runs, story->size, round, &costs[i], err);
    }
    while (opened > 0) {
        scratch_close(&runs[--opened]);
    }
    return result;
}

static double median(double values[ROUNDS]) {
    return samples_quantile((samples){values, ROUNDS}, 0.5);
}

static void report_stage(report *out, const char *name, tally *costs, growth *worst) {
    growth factor = {median(costs->time_factors), median(costs->memory_factors)};
    report_variant(out, name, "s", median(costs->seconds), "processor seconds, at the larger size");
    report_variant(out, name, "mb", median(costs->bytes) / 1e6, "megabytes at the peak, likewise");
    report_variant(out, name, "time", factor.time, "times the smaller size's");
    report_variant(out, name, "memory", factor.memory, "times the smaller size's");
    *worst = (growth){fmax(worst->time, factor.time), fmax(worst->memory, factor.memory)};
}

status series_run(report *out, const series *story, growth *worst, error *err) {
    tally costs[MOST_SERIES_STAGES];
    for (int round = 0; round < ROUNDS; round++) {
        TRY(run_round(story, round, costs, err));
    }
    for (size_t i = 0; i < count_stages(story); i++) {
        if (story->stages[i].name) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "%s_%s", story->name, story->stages[i].name);
            report_stage(out, name, &costs[i], worst);
        }
    }
    return STATUS_OK;
}
