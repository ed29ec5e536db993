/* Changes to a save's own record: its observers, settings and resource definitions. */
#ifndef SERVICE_SAVE_SETTINGS_H
#define SERVICE_SAVE_SETTINGS_H

#include "service/world/world.h"

/* Makes `edited` the save's record, with effect at once. It must last as long as the transaction.
 * Vessels that come to feel something else are anchored anew. The id, system, epoch and time cannot
 * change, nor can a resource that is already defined. */
status settings_replace(world *live, const save_record *edited, error *err);

/* Makes the vessel `id` an observer, or not one. `*changed` tells whether it was otherwise. */
status settings_observe(world *live, const char *id, bool observes, bool *changed, arena *memory,
                        error *err);

/* Refuses observers that are repeated or are not vessels of the save. */
status settings_check_observers(world *live, text_list observers, error *err);

/* Returns the save's clock, whose changes commit with the transaction. */
clock_record *settings_clock(world *live);

#endif
