/* The benchmark's scenes. Each is in a file in scenes/, and is a row of the table in main.c. It
 * adds its figures to the report, and returns false if it could not finish. */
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
bool scene_j2(report *out);
bool scene_career(report *out);
bool scene_scaling(report *out);
bool scene_http(report *out);
bool scene_players(report *out);
bool scene_workers(report *out);

#endif
