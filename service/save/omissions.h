/* An export of a save that has damaged vessels: it leaves them out, says so, and still imports. */
#ifndef SERVICE_SAVE_OMISSIONS_H
#define SERVICE_SAVE_OMISSIONS_H

#include "schema/records/archive.h"

/* Takes the stand-ins out of `archive`, with those docked to them and all that refers to either.
 * Each is named in `left_out`, and by an event. */
status omit_damaged(archive_record *archive, arena *memory, error *err);

#endif
