/* Verifies a save: its file, that every record reads and is valid, and what must hold between
 * records. It sees one commit, takes no lock and changes nothing. */
#ifndef SERVICE_CHECK_CHECK_H
#define SERVICE_CHECK_CHECK_H

#include "schema/records/upkeep.h"
#include "service/world/world.h"
#include "storage/depot/depot.h"

/* Checks the save `id`. What is wrong with it is in `found->problems`,
 * even if it cannot be opened. It fails only if no check can be made: there is no save, its format
 * is a later one, or memory runs out. `def` may be all zeros; without the save's kernels, when
 * vessels are due goes unchecked. */
status check_save_in(const depot *saves, const char *id, world_def def, check_record *found,
                     arena *memory, error *err);

/* The same for the SQLite file at `path`. */
status check_database(const char *path, const char *id, world_def def, check_record *found,
                      arena *memory, error *err);

/* Adds the problem that the save is parked, for `cause`. */
status check_note_parking(check_record *found, const char *cause, arena *memory, error *err);

#endif
