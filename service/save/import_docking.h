/* Docking ties vessels to each other, so it is checked across a whole archive, which may have been
 * edited by hand. */
#ifndef SERVICE_SAVE_IMPORT_DOCKING_H
#define SERVICE_SAVE_IMPORT_DOCKING_H

#include "schema/records/archive.h"

/* Refuses an archive in which a vessel's `docked_to` and the parts' `home` do not agree. */
status import_check_docking(const archive_record *archive, error *err);

#endif
