/* A career to and from an archive. An import logs no event: whatever it makes due happens at the
 * next write or advance. */
#ifndef SERVICE_CAREER_ARCHIVING_H
#define SERVICE_CAREER_ARCHIVING_H

#include "schema/records/archive.h"
#include "service/world/residents.h"

/* Fills in the career, ledger, contracts, alarms and crew, from the store. */
status archiving_export(world *live, archive_record *archive, arena *memory, error *err);

/* Before the vessels: stores the crew. */
status archiving_import_crew(world *live, const archive_record *archive, arena *memory, error *err);

/* Gives a vessel that is about to be imported copies of its parts, with those crew in them. */
status archiving_seat_crew(world *live, archived_vessel *archived, arena *memory, error *err);

/* After the vessels: stores the rest. */
status archiving_import_rest(world *live, const archive_record *archive, arena *memory, error *err);

#endif
