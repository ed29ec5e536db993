/* The benchmark's scenes. Each is one file in scenes/ and one row of the table in main.c. It adds
 * its figures to the report, and returns false if it ran out of memory. */
#ifndef TOOLS_BENCH_SCENES_H
#define TOOLS_BENCH_SCENES_H

#include "tools/bench/report.h"

bool scene_kepler(report *out);
bool scene_crossing(report *out);

#endif
