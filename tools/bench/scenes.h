/* The benchmark's scenes. Each is in a file in scenes/, and is a row of the table in main.c. It
 * adds its figures to the report, and returns false if it ran out of memory. */
#ifndef TOOLS_BENCH_SCENES_H
#define TOOLS_BENCH_SCENES_H

#include "tools/bench/report.h"

bool scene_kepler(report *out);
bool scene_crossing(report *out);
bool scene_fleet(report *out);
bool scene_fleet_rigid(report *out);
bool scene_fleet_mixed(report *out);
bool scene_noodle(report *out);
bool scene_pile(report *out);
bool scene_tumble(report *out);
bool scene_station(report *out);
bool scene_landers(report *out);

#endif
