/* Players' ships. Each has 100 parts in four islands with flexible joints, a limit on every edge, a
 * gimballed engine, 48 jets, a wheel, tanks, batteries and panels. */
#ifndef TOOLS_BENCH_SERVING_SHIPS_H
#define TOOLS_BENCH_SERVING_SHIPS_H

#include "service/host/host.h"

/* Of the ship with a given number, from 0. */
#define SHIP_ID "ship-%02zu"

/* Launches them about Kerbin as observers, with engines and jets switched on. They fly in wings of
 * five, 500 m apart, and each wing is 50 km above the last, in a plane of its own. */
status ships_launch(host *saves, const char *id, size_t count, error *err);

#endif
