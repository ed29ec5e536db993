/* The names in a save folder that the format owns. All others are the user's, and are neither read
 * nor replaced. */
#ifndef STORAGE_FOLDER_LAYOUT_H
#define STORAGE_FOLDER_LAYOUT_H

#include "schema/base/text.h"
#include "schema/records/archive.h"

#define SAVE_FILE_NAME "_save.json"
#define EVENTS_FILE_NAME "events.jsonl"
#define DESIGNS_FOLDER_NAME "designs"
#define VESSELS_FOLDER_NAME "vessels"
#define VESSEL_FILE_NAME "_vessel.json"

/* Each holds the field of ARCHIVE_RECORD that it is named after, if the save has any of that. */
#define FIELD_FILE_NAMES                                                                           \
    "catalog.json", "career.json", "ledger.json", "contracts.json", "alarms.json", "crew.json"

/* A design's file is its id and this; a vessel's other files are STRUCTURE_RECORD's fields and
 * this. */
#define JSON_SUFFIX ".json"

/* Returns whether `name` is that of a design's file, and if so gives the design's id. */
bool layout_design_id(const char *name, char id[ID_SIZE]);

/* Returns whether `name` is that of one of a vessel's files. */
bool layout_is_vessel_file(const char *name);

/* Returns the field of ARCHIVE_RECORD that the file `name` holds. */
const field *layout_archive_field(const char *name);

#endif
