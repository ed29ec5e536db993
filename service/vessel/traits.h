/* What each part really is: its own fields, over the catalogue's, over the defaults. */
#ifndef SERVICE_VESSEL_TRAITS_H
#define SERVICE_VESSEL_TRAITS_H

#include "schema/records/vessel.h"
#include "storage/sql/store.h"

/* Where catalogue parts and resources are looked up. */
typedef struct part_source {
    store *catalog;
    const save_record *save;
} part_source;

/* Fills `traits`, one for each part, and checks every name that they use. On each part it pins
 * `ref_revision`, if that is left out, and writes out its stocks in full. */
status traits_resolve(part_source source, structure_record *structure, part_traits *traits,
                      arena *memory, error *err);

/* Checks the stocks and components of a part that is in no design. */
status traits_check(const save_record *save, const part_traits *traits, arena *memory, error *err);

/* Returns the node called `name`, or null. */
const node_record *traits_find_node(const part_traits *traits, const char *name);

/* Returns the stock of `resource`, or null. */
stock_record *stocks_find(stock_list stocks, const char *resource);

#endif
