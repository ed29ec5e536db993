/* A whole save to and from an archive. A save that is exported and imported goes on exactly as the
 * original would; what follows from other records is worked out again, so hand edits are safe. */
#ifndef SERVICE_SAVE_ARCHIVE_H
#define SERVICE_SAVE_ARCHIVE_H

#include "schema/records/archive.h"
#include "service/world/world.h"

status archive_of_world(world *live, archive_record *archive, arena *memory, error *err);

/* Checks `archive`, completing it as it goes, and writes it into an empty store, inside the
 * caller's transaction. A new save is an archive that has only `save`. An error in the save's own
 * record points into that record; any other names the vessel, design or part. */
status archive_to_store(store *records, archive_record *archive, world_def def, arena *memory,
                        error *err);

#endif
