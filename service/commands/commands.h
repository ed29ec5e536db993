/* The commands that a vessel takes. Each is a row of the table in commands.c, and a file here. */
#ifndef SERVICE_COMMANDS_COMMANDS_H
#define SERVICE_COMMANDS_COMMANDS_H

#include "schema/records/command.h"
#include "service/world/world.h"

/* Has the vessel `id` carry out `command` now. An error points into the command. */
status commands_run(world *live, const char *id, const command_record *command,
                    command_result *result, arena *memory, error *err);

#endif
