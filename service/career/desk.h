/* Contracts, alarms and crew as clients list and edit them. A `table` says which, and a `record` is
 * of its type. Results go in the arena given. */
#ifndef SERVICE_CAREER_DESK_H
#define SERVICE_CAREER_DESK_H

#include "schema/records/request.h"
#include "service/world/residents.h"
#include "storage/sql/career.h"

/* Points `*record` at the one called `id`, or gives STATUS_NOT_FOUND. */
status desk_find(world *live, career_table table, const char *id, void **record, arena *memory,
                 error *err);
status desk_page(world *live, career_table table, page_query query, page *items, arena *memory,
                 error *err);

/* Each stores `record`, and does at once whatever that makes due. desk_create gives its id. */
status desk_create(world *live, career_table table, void *record, const char **id, arena *memory,
                   error *err);
status desk_edit(world *live, career_table table, const char *id, void *record, arena *memory,
                 error *err);

status desk_remove(world *live, career_table table, const char *id, arena *memory, error *err);

#endif
