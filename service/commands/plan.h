/* A vessel's flight plan: commands that wait for their time. */
#ifndef SERVICE_COMMANDS_PLAN_H
#define SERVICE_COMMANDS_PLAN_H

#include "schema/records/request.h"
#include "service/world/residents.h"

/* Turns the command's `at` or `after` into a plain save time. */
status plan_complete(const world *live, command_record *command, error *err);

/* Gives `command` that and its id, and puts it in the plan. One for now is carried out. */
status plan_add(world *live, vessel *craft, command_record *command, error *err);

/* Pages of command_record, soonest first. */
status plan_list(world *live, const char *id, page_query query, page *commands, arena *memory,
                 error *err);
status plan_remove(world *live, const char *id, const char *command, error *err);

/* Takes the first command out of the plan and carries it out, or logs why it cannot be. */
status plan_run_first(world *live, vessel *craft, error *err);

/* After a cut of `craft`, which was `built`: hands each command that names a part or an edge to the
 * vessel that now holds that part, as `holders` gives it by part, unless that is null. */
status plan_follow_parts(world *live, vessel *craft, const assembly *built, vessel *const *holders,
                         error *err);

#endif
