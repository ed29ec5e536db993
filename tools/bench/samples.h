/* Many measurements of one thing, for their percentiles. */
#ifndef TOOLS_BENCH_SAMPLES_H
#define TOOLS_BENCH_SAMPLES_H

#include "schema/base/arena.h"
#include "schema/codec/field.h"

/* All zeros is empty. */
typedef LIST_OF(double) samples;

status samples_add(samples *all, double value, arena *memory, error *err);

/* Sorts them, and returns the one below which `share` of them lie, or NaN if there are none. */
double samples_quantile(samples all, double share);

#endif
