/* Figures, printed as they are measured: as a table, or as one JSON object keyed SCENE.FIGURE. */
#ifndef TOOLS_BENCH_REPORT_H
#define TOOLS_BENCH_REPORT_H

#include <stdbool.h>

#include "schema/base/status.h"

typedef struct report {
    bool json;
    const char *scene; /* the one that is running */
    int count;
} report;

/* Prints one figure. `unit` explains it, in the table only. */
void report_figure(report *out, const char *name, double value, const char *unit);

/* Prints the figure VARIANT_NAME. */
void report_variant(report *out, const char *variant, const char *name, double value,
                    const char *unit);

/* Says that a peer was not there to be linked. With JSON, that goes to the error stream. */
void report_skipped(const report *out, const char *peer);

/* Returns whether `result` is a success, and otherwise says why not on the error stream. */
bool report_outcome(status result, const error *err);

void report_finish(const report *out);

#endif
