/* The two halves of the scene `workers`. */
#ifndef TOOLS_BENCH_CLUSTER_LOADS_H
#define TOOLS_BENCH_CLUSTER_LOADS_H

#include "tools/bench/cluster/database.h"
#include "tools/bench/report.h"

/* Saves whose work is simulation. Their twins in SQLite are kept in `folder`. */
status load_busy(report *out, database *server, const char *folder, error *err);

/* Saves in which nothing happens, so that the work is the database's. */
status load_quiet(report *out, database *server, error *err);

#endif
