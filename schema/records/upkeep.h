/* What looking after a save gives: the findings of a check, and its backups. */
#ifndef SCHEMA_RECORDS_UPKEEP_H
#define SCHEMA_RECORDS_UPKEEP_H

#include "schema/codec/field.h"

/* A check counts every problem, and describes this many. */
enum { MOST_PROBLEMS = 1000 };

typedef struct finding_record {
    const char *place, *vessel, *message;
} finding_record;

typedef LIST_OF(finding_record) finding_list;

typedef struct check_record {
    const char *save;
    bool file_is_whole;
    int64_t vessels;
    finding_list problems;
    int64_t more_problems;
} check_record;

typedef struct damage_record {
    const char *id, *damage;
} damage_record;

typedef LIST_OF(damage_record) damage_list;

typedef struct backup_record {
    int64_t number;
    const char *name;
    int64_t bytes;
    check_record *check;
} backup_record;

typedef LIST_OF(backup_record) backup_records;

typedef struct restore_request {
    int64_t backup;
    bool force;
} restore_request;

typedef struct restore_reply {
    backup_record restored;
    backup_record *kept;
} restore_reply;

extern const value_type CHECK_RECORD, DAMAGE_RECORD, BACKUP_RECORD, RESTORE_REQUEST, RESTORE_REPLY;

#endif
