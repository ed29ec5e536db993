/* A stored career: its one record, its ledger, and its contracts, alarms and crew. */
#ifndef STORAGE_SQL_CAREER_H
#define STORAGE_SQL_CAREER_H

#include "schema/records/career.h"
#include "schema/records/part.h"
#include "storage/sql/store.h"

/* A save has none until something is set in it. */
status store_find_career(store *save, career_record **career, arena *memory, error *err);
status store_write_career(store *save, const career_record *career, error *err);

status store_add_entry(store *save, const entry_record *entry, error *err);
status store_find_last_entry(store *save, entry_record **entry, arena *memory, error *err);

/* Finds the last entry of which some part was paid by `time`. */
status store_find_entry_by(store *save, double time, entry_record **entry, arena *memory,
                           error *err);

/* `after` is a `seq`. */
status store_list_entries(store *save, int64_t after, int64_t limit, entry_list *entries,
                          arena *memory, error *err);

/* The tables whose records go by id. They hold a contract_record, alarm_record and crew_record. */
typedef enum career_table { TABLE_CONTRACTS, TABLE_ALARMS, TABLE_CREW } career_table;

/* `record` is the address of a pointer to the table's type, and `list` that of a LIST_OF it. */
status store_find_item(store *save, career_table table, const char *id, void *record, arena *memory,
                       error *err);
status store_list_items(store *save, career_table table, const char *after, int64_t limit,
                        void *list, arena *memory, error *err);

/* Adds the record, or replaces the one with its id. */
status store_write_item(store *save, career_table table, const void *record, error *err);
status store_delete_item(store *save, career_table table, const char *id, error *err);

status store_list_active_contracts(store *save, contract_list *contracts, arena *memory,
                                   error *err);
status store_list_pending_alarms(store *save, alarm_list *alarms, arena *memory, error *err);

status store_list_aboard(store *save, const char *vessel, crew_list *aboard, arena *memory,
                         error *err);

/* For a vessel's structure: puts those who are aboard in their parts, by id; or stores them. */
status store_read_occupants(store *save, const char *vessel, part_list parts, arena *memory,
                            error *err);
status store_write_occupants(store *save, const char *vessel, part_list parts, error *err);

#endif
