/* What a config says of a part's size and strength. Its true shape is in a model that is not read.
 */
#ifndef STORAGE_KSP_OUTFIT_HULL_H
#define STORAGE_KSP_OUTFIT_HULL_H

#include "storage/ksp/ship.h"

/* Sets the shape and crash speed of a piece that has a config and its components, and limits the
 * strength and crossfeed of its edges. */
status hull_fit(ksp_ship *ship, size_t index, error *err);

/* Gives the place and outward direction of the config's stack node called `name`, in the part's
 * axes. Returns false, and changes nothing, if there is no usable one. */
bool hull_find_node(const config_entry *config, config_span name, node_record *node);

/* Returns the greatest diameter [m] among the profiles, such as "size1", that `value` lists. NaN if
 * it is null or has none. */
double hull_profile_diameter(const config_entry *value);

#endif
