/* A stage runs in a child process, so that its peak memory is its own. Its time is one thread's
 * processor time: a sync costs the same at both sizes, and would only hide growth. Means are
 * compared, since the least of a few runs would favour the short ones, which can fall between a
 * shared machine's disturbances. */
#include "tools/bench/scaling/series.h"

#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/bench/measure.h"
#include "tools/bench/saves/footprint.h"

enum { REPEATS = 4, NAME_SIZE = 48 };

typedef struct cost {
    double seconds, bytes;
} cost;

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
                        cost *mean, error *err) {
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
    mean->seconds += got.spent.seconds / REPEATS;
    mean->bytes += got.spent.bytes / REPEATS;
    return got.result;
}

static size_t count_stages(const series *story) {
    size_t count = 0;
    while (count < MOST_SERIES_STAGES && story->stages[count].run) {
        count++;
    }
    return count;
}

static status tell(const series *story, size_t size, cost means[], error *err) {
    scratch_saves scratch;
    TRY(scratch_open(&scratch, err));
    status result = STATUS_OK;
    for (size_t i = 0; result == STATUS_OK && i < count_stages(story); i++) {
        result = run_stage(&story->stages[i], &scratch, size, &means[i], err);
    }
    scratch_close(&scratch);
    return result;
}

static void report_stage(report *out, const char *name, cost small, cost large, growth *worst) {
    growth factor = {large.seconds / small.seconds, large.bytes / small.bytes};
    report_variant(out, name, "s", large.seconds, "processor seconds, at the larger size");
    report_variant(out, name, "mb", large.bytes / 1e6, "megabytes at the peak, likewise");
    report_variant(out, name, "time", factor.time, "times the smaller size's");
    report_variant(out, name, "memory", factor.memory, "times the smaller size's");
    *worst = (growth){fmax(worst->time, factor.time), fmax(worst->memory, factor.memory)};
}

status series_run(report *out, const series *story, growth *worst, error *err) {
    cost small[MOST_SERIES_STAGES] = {0}, large[MOST_SERIES_STAGES] = {0};
    for (int i = 0; i < REPEATS; i++) {
        TRY(tell(story, story->size, small, err));
        TRY(tell(story, GROWTH * story->size, large, err));
    }
    for (size_t i = 0; i < count_stages(story); i++) {
        if (story->stages[i].name) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "%s_%s", story->name, story->stages[i].name);
            report_stage(out, name, small[i], large[i], worst);
        }
    }
    return STATUS_OK;
}
