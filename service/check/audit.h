/* One check in progress, as its parts share it. */
#ifndef SERVICE_CHECK_AUDIT_H
#define SERVICE_CHECK_AUDIT_H

#include "schema/records/upkeep.h"
#include "service/world/residents.h"

/* Rows are read this many at a time, so that a check of any save takes little memory. */
enum { AUDIT_BATCH = 256 };

typedef struct audit {
    world *live;
    check_record *found;
    arena *memory; /* Of what is found. */
    arena scratch; /* Emptied between batches. */
} audit;

/* If `result` is a failure that lies in the save, makes `err` a problem of the record with that
 * noun and id, which may be null, and succeeds. Gives any other `result` back. */
status audit_report(audit *work, status result, const char *noun, const char *id, error *err);

/* Refuses a record that an import would not read. */
status audit_validate(audit *work, const value_type *type, const void *record, error *err);

/* The library, the log, the career and the observers. */
status audit_records(audit *work, error *err);

/* `replans` if their next events can be worked out again. */
status audit_vessels(audit *work, bool replans, error *err);

/* Refuses a stub whose `due` or heights are not what its anchor leads to. */
status audit_schedule(audit *work, const vessel_record *stub, error *err);

#endif
