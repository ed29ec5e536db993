/* What the routes that take a Kerbal Space Program file are asked, and what they answer. */
#ifndef SCHEMA_RECORDS_KSP_IMPORT_H
#define SCHEMA_RECORDS_KSP_IMPORT_H

#include "schema/records/design.h"
#include "schema/records/request.h"

typedef struct sfs_query {
    import_query import;
    bool fly_nodes;
} sfs_query;

typedef struct craft_query {
    bool replace;
    const char *id;
} craft_query;

typedef struct import_finding_item {
    const char *name;
    int64_t count;
} import_finding_item;

typedef struct import_finding {
    const char *kind, *message;
    int64_t count, line;
    LIST_OF(import_finding_item) items;
} import_finding;

typedef struct import_report {
    text_list notes;
    LIST_OF(import_finding) report;
} import_report;

typedef struct imported_sfs {
    import_reply save;
    import_report found;
} imported_sfs;

typedef struct imported_craft {
    design_record design;
    import_report found;
} imported_craft;

extern const value_type SFS_QUERY, CRAFT_QUERY, IMPORT_REPORT, IMPORTED_SFS, IMPORTED_CRAFT;

#endif
