/* A crowd of relays about Kerbin, each with a tracking panel, a battery and a load. */
#ifndef TOOLS_BENCH_SAVES_CROWD_H
#define TOOLS_BENCH_SAVES_CROWD_H

#include "schema/records/system.h"
#include "service/host/host.h"

/* Of the relay with a given number, from 0. */
#define CROWD_ID "relay-%07zu"

typedef struct crowd_def {
    size_t count;
    bool crosses_mun; /* One in a hundred is on a path that crosses the Mun's. */
} crowd_def;

/* Stores the design `relay` in the save `id`, which must be of the Kerbol system, and launches the
 * crowd in batches, as POST /vessels does. */
status crowd_launch(host *saves, const char *id, crowd_def def, error *err);

/* To a crowd of `count` that has none, adds one for each hundred on a path that crosses the Mun's.
 */
status crowd_add_crossers(host *saves, const char *id, size_t count, error *err);

#endif
