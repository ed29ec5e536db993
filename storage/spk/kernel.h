/* Ephemerides from NAIF's binary SPK files. A kernel is read whole and never changes afterwards, so
 * threads may share it, and nothing that later happens to the file matters. A query allocates
 * nothing. Times are TDB seconds past J2000, and ids are NAIF's. */
#ifndef STORAGE_SPK_KERNEL_H
#define STORAGE_SPK_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

#include "physics/math/vector.h"
#include "schema/base/status.h"

typedef struct kernel kernel;

/* Where several segments cover a target, later kernels win, and then later segments. */
typedef struct kernel_set {
    const kernel *const *items;
    size_t count;
} kernel_set;

/* Reads a kernel of either byte order. A file that is cut, corrupt, damaged by a text transfer or
 * of another kind is STATUS_UNREADABLE, and the error's source is `path`. A segment of an unknown
 * type or frame fails only the queries that need it. */
status kernel_load(const char *path, kernel **loaded, error *err);

/* Accepts null. */
void kernel_free(kernel *self);

/* Returns the file's name, without its folder. */
const char *kernel_name(const kernel *self);

/* Returns the SHA-256 of the file, as 64 lower-case hexadecimal digits. */
const char *kernel_hash(const kernel *self);

/* Gives the geometric state [m, m/s] of `target` relative to `centre` in J2000 equatorial axes,
 * through the nearest centre that the two have in common. It is always finite. Otherwise the status
 * is STATUS_INVALID, and the error names the id and the span that is covered, the unknown type or
 * frame, or the corrupt record. */
status kernel_state(kernel_set set, int64_t target, int64_t centre, double time,
                    state_vector *state, error *err);

/* Gives the unbroken stretch around `time`, ends included, in which segments of known types and
 * frames link `target` to `centre`. Returns false if none do at `time`. */
bool kernel_span(kernel_set set, int64_t target, int64_t centre, double time, double *start,
                 double *end);

/* Returns whether `id` is the target or the centre of any segment. */
bool kernel_has(kernel_set set, int64_t id);

/* Returns the first start or end of a segment after `time`, or INFINITY. */
double kernel_next_boundary(kernel_set set, double time);

#endif
