/* One vessel of an archive: checked, completed, and rid of whatever a hand edit has made stale. */
#ifndef SERVICE_SAVE_IMPORT_VESSEL_H
#define SERVICE_SAVE_IMPORT_VESSEL_H

#include "schema/records/archive.h"
#include "service/world/residents.h"

/* Writes its rows, and leaves it resident. */
status import_vessel(world *live, archived_vessel *archived, arena *scratch, error *err);

/* Refuses parts, none of them from the catalogue, and a graph that could not fly in `save`. */
status import_check_structure(const save_record *save, const structure_record *structure,
                              error *err);

#endif
