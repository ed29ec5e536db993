/* How clients move vessels: by effects, or by telemetry for the propagators that take it. */
#ifndef SERVICE_SAVE_STEERING_H
#define SERVICE_SAVE_STEERING_H

#include "schema/records/request.h"
#include "service/world/residents.h"

/* Refuses a vessel that is docked to another, or is damaged. */
status steering_check_undocked(const vessel *craft, error *err);

/* Gives the vessel `id`, unless it is docked or was destroyed. */
status steering_find(world *live, const char *id, vessel **craft, error *err);

/* Pages of effect_record, by name. */
status steering_list_effects(world *live, const char *id, page_query query, page *effects,
                             arena *memory, error *err);

/* Puts `effect`, which has its name, on the vessel in place of any of that name, and completes it.
 * One whose time has come is applied at once. */
status steering_put_effect(world *live, const char *id, effect_record *effect, bool *replaced,
                           arena *memory, error *err);
status steering_remove_effect(world *live, const char *id, const char *name, error *err);

/* Sets the vessel's state. For a pawn it also takes or renews the lease. */
status steering_put_state(world *live, const char *id, const telemetry_record *telemetry,
                          error *err);

#endif
