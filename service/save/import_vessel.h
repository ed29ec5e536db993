/* One vessel of an archive: checked, completed, and rid of whatever a hand edit has made stale. */
#ifndef SERVICE_SAVE_IMPORT_VESSEL_H
#define SERVICE_SAVE_IMPORT_VESSEL_H

#include "schema/records/archive.h"
#include "service/world/residents.h"

/* Writes its rows, and leaves it resident. */
status import_vessel(world *live, archived_vessel *archived, arena *scratch, error *err);

#endif
