/* The stored designs, and the catalogue of parts with the revisions that vessels still use. */
#ifndef STORAGE_SQL_LIBRARY_H
#define STORAGE_SQL_LIBRARY_H

#include "schema/records/design.h"
#include "storage/sql/store.h"

status store_find_design(store *save, const char *id, design_record **design, arena *memory,
                         error *err);
status store_list_designs(store *save, const char *after, int64_t limit, design_list *designs,
                          arena *memory, error *err);

/* Adds the design, or replaces the one with its id. */
status store_write_design(store *save, const design_record *design, error *err);
status store_delete_design(store *save, const char *id, error *err);

/* Finds one revision of a catalogue part, or with NO_INTEGER the current one. */
status store_find_part(store *save, const char *ref, int64_t revision, catalog_part **part,
                       arena *memory, error *err);

/* Lists the current revisions. */
status store_list_parts(store *save, const char *after, int64_t limit, catalog_list *parts,
                        arena *memory, error *err);

/* Lists every revision, by ref and then revision. */
status store_list_part_revisions(store *save, catalog_list *parts, arena *memory, error *err);
status store_add_part(store *save, const catalog_part *part, error *err);

/* Takes `ref` out of the catalogue. Revisions that a vessel uses stay, marked as retired. */
status store_retire_part(store *save, const char *ref, error *err);

#endif
