/* What the queries across a set of kernels ask of the index that each one is given at loading. */
#ifndef STORAGE_SPK_LOOKUP_H
#define STORAGE_SPK_LOOKUP_H

#include "storage/spk/kernel.h"
#include "storage/spk/segment.h"

/* Returns the segment that wins for `target` at `time`, or null if none covers it. */
const segment *kernel_find_segment(kernel_set set, int64_t target, double time);

/* Returns the last start or end of a segment before `time`, or -INFINITY. */
double kernel_previous_boundary(kernel_set set, double time);

#endif
