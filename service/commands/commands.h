/* The commands that a vessel takes. Each is a row of the table in order.c, and a file here. */
#ifndef SERVICE_COMMANDS_COMMANDS_H
#define SERVICE_COMMANDS_COMMANDS_H

#include "schema/records/view.h"
#include "service/world/world.h"

/* Has the vessel `id` carry out `command` now, or puts that in its plan. An error points into the
 * command. */
status commands_run(world *live, const char *id, command_record *command, command_result *result,
                    arena *memory, error *err);

/* Moves the vessel's stick and throttle. */
status commands_put_controls(world *live, const char *id, const controls_record *controls,
                             error *err);

#endif
