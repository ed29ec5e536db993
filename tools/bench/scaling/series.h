/* A series is a short story told at two sizes, to see how the cost of each stage grows. */
#ifndef TOOLS_BENCH_SCALING_SERIES_H
#define TOOLS_BENCH_SCALING_SERIES_H

#include "tools/bench/report.h"
#include "tools/bench/saves/scratch.h"

#define SAVE "/v1/saves/s"

enum { GROWTH = 10, MOST_SERIES_STAGES = 8 };

/* Each stage is a process of its own, and has only what the earlier ones left in the folder. */
typedef struct trial {
    const char *folder;
    host *saves;
    size_t size;
    buffer text; /* For a body or a file. */
} trial;

typedef struct series_stage {
    const char *name; /* Null for one that only prepares, and is not reported. */
    status (*run)(trial *now, error *err);
} series_stage;

typedef struct series {
    const char *name;
    size_t size; /* The smaller. */
    series_stage stages[MOST_SERIES_STAGES];
} series;

extern const series VESSELS_SERIES, BUBBLE_SERIES, PARTS_SERIES, JOINTS_SERIES, EVENTS_SERIES,
    FILE_SERIES;

/* The greatest factors by which any stage so far has grown. */
typedef struct growth {
    double time, memory;
} growth;

status series_run(report *out, const series *story, growth *worst, error *err);

/* Posts the trial's text, and empties it. */
status trial_post(trial *now, const char *target, error *err);

/* Puts a comma in the trial's text before every item of a list but the first. */
void trial_separate(trial *now, size_t index);

/* Stages that several series have. */
status trial_create(trial *now, error *err);
status trial_export(trial *now, error *err);
status trial_import(trial *now, error *err);
status trial_report(trial *now, error *err);

/* Advances by a duration in the interface's words. */
status trial_advance(trial *now, const char *duration, error *err);

#endif
