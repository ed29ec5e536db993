/* A save's fields by name, built in or its own: reading, sampling and changing them. */
#ifndef SERVICE_SAVE_DIRECTORY_H
#define SERVICE_SAVE_DIRECTORY_H

#include "schema/records/request.h"
#include "service/world/world.h"

/* Pages of field_view: the built-in fields, then the save's own. */
status directory_list(const world *live, page_query query, page *fields, arena *memory, error *err);

/* Refuses a name that is not a field's, and names the nearest that is. So do the two below. */
status directory_get(const world *live, const char *name, field_view *view, arena *memory,
                     error *err);

/* Gives a field's value, from the terms of the body whose sphere of influence holds the point. */
status directory_sample(const world *live, const char *name, const sample_query *query,
                        field_sample *sample, arena *memory, error *err);

/* Removes the save's own models from a field, and the field with them unless it is built in. */
status directory_delete(world *live, const char *name, arena *memory, error *err);

/* Makes `own` the save's entry for the field of its name. `*created` tells whether there was no
 * such field. `own` and `memory` must last as long as the transaction. */
status directory_put(world *live, const field_record *own, bool *created, arena *memory,
                     error *err);

#endif
