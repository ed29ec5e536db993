/* A whole save as one record. Export and import carry it, and each file format (the save folder,
 * a KSP save) is only a way to make one or to write one down. */
#ifndef SCHEMA_RECORDS_ARCHIVE_H
#define SCHEMA_RECORDS_ARCHIVE_H

#include "schema/records/career.h"
#include "schema/records/event.h"
#include "schema/records/save.h"
#include "schema/records/upkeep.h"
#include "schema/records/vessel.h"

typedef struct archived_vessel {
    vessel_record vessel;
    structure_record structure;
} archived_vessel;

typedef struct archive_record {
    save_record save;
    catalog_list catalog; /* Left out: the starter parts. */
    design_list designs;
    LIST_OF(archived_vessel) vessels;
    event_list events;
    career_record *career; /* Null if nothing was ever set in it. */
    entry_list ledger;
    contract_list contracts;
    alarm_list alarms;
    crew_list crew;       /* The vessels' parts list none. */
    damage_list left_out; /* Of an export. An import ignores it. */
    bool is_new; /* It is being made, not moved, and so takes up the kernels that are loaded. */
} archive_record;

extern const value_type ARCHIVED_VESSEL, ARCHIVE_RECORD;

#endif
