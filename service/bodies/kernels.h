/* SPK kernels in a save: which of the operator's it uses, and the bodies and vessels that they
 * move.
 *
 * A save knows its kernels by their hashes. Bodies follow only those that covered them when the
 * save was made, and a vessel only those that the save had when it began to follow them, so no
 * kernel ever rewrites the past. */
#ifndef SERVICE_BODIES_KERNELS_H
#define SERVICE_BODIES_KERNELS_H

#include "schema/records/save.h"
#include "schema/records/vessel.h"
#include "service/bodies/planets.h"

/* [m/s²] More than anything that a kernel describes: a launch, or a pass over Jupiter. */
#define MOST_KERNEL_ACCELERATION 100.0

/* Lists in a new save all the `loaded` kernels, if they cover any of its bodies at `time`. */
status kernels_pin_for_bodies(const planets *all, kernel_set loaded, save_record *save, double time,
                              arena *memory, error *err);

/* Adds to the save the loaded kernels that it does not list, unless those that it does already know
 * `spice_id`. Refuses an id that none knows. */
status kernels_pin_for_vessel(const planets *all, kernel_set loaded, save_record *save,
                              int64_t spice_id, arena *memory, error *err);

/* Gives the loaded kernels that a save lists, in its order. If one is not loaded, returns
 * STATUS_CONFLICT and names it. */
status kernels_select(kernel_set loaded, kernel_list listed, kernel_set *chosen, arena *memory,
                      error *err);

/* Gives `all`, which is newly built, the kernels that the save lists, and makes bodies follow them.
 */
status kernels_attach(planets *all, kernel_set loaded, kernel_list listed, arena *memory,
                      error *err);

/* Refuses a time at which a body's kernel has no state. */
status kernels_check_time(const planets *all, double time, error *err);

/* Gives the state of a PATH_KERNEL relative to `origin`. */
status kernels_state(const planets *all, const path_record *path, const body *origin, double time,
                     state_vector *state, error *err);

/* Returns the first time, at or after `time`, at which a kernel's data starts, ends or may jump. */
double kernels_next_break(const planets *all, double time);

#endif
