/* A save's designs and its catalogue of parts. A stored design always assembles, so a change to
 * the catalogue that would spoil one is refused. Vessels keep the revisions that they began with.
 *
 * Here and in the rest of this folder, results go in the arena given. */
#ifndef SERVICE_SAVE_LIBRARY_H
#define SERVICE_SAVE_LIBRARY_H

#include "schema/records/request.h"
#include "service/world/world.h"

/* Each design given has `computed` filled in. */
status design_find(world *live, const char *id, design_record **design, arena *memory, error *err);
status design_page(world *live, page_query query, page *designs, arena *memory, error *err);

/* Checks, completes and stores `design`. `*replaced` tells whether one had its id, which unless
 * `may_replace` is a conflict. */
status design_put(world *live, design_record *design, bool may_replace, bool *replaced,
                  arena *memory, error *err);
status design_remove(world *live, const char *id, arena *memory, error *err);

status catalog_find(world *live, const char *ref, catalog_part **part, arena *memory, error *err);
status catalog_page(world *live, page_query query, page *parts, arena *memory, error *err);

/* Stores `part` as a new revision. */
status catalog_put(world *live, catalog_part *part, bool *replaced, arena *memory, error *err);
status catalog_remove(world *live, const char *ref, arena *memory, error *err);

#endif
