/* One save at rest: its transactions, and its own record. The tables of vessels, of designs and
 * parts, and of the past have a header each. One thread uses a store at a time.
 *
 * Whatever is read goes in the arena given. A function that finds one record gives null, not an
 * error, if there is none. Lists go by id, starting after `after`, which may be null. */
#ifndef STORAGE_SQL_STORE_H
#define STORAGE_SQL_STORE_H

#include "schema/records/save.h"
#include "storage/sql/driver.h"

/* As a `limit`: every row. */
#define STORE_ALL INT64_MAX

typedef struct store store;

/* The store closes `connection`, even if this fails. */
status store_adopt(sql_connection *connection, sql_access access, store **opened, error *err);

/* Opens a SQLite file. */
status store_open(const char *path, sql_access access, store **opened, error *err);

/* Opens a reader of the same save. Any thread may call it. */
status store_open_reader(const store *save, store **opened, error *err);

/* Takes null. */
void store_close(store *save);

/* Returns whether it reads a private copy of an older format, and so will see no later commit. */
bool store_is_copy(const store *save);

/* Everything else happens between a begin and a commit or rollback. */
status store_begin(store *save, error *err);
status store_commit(store *save, error *err);
void store_rollback(store *save);

/* Returns a number that changes if a reader's transaction finds the save replaced. */
int64_t store_generation(const store *save);

/* Returns how many events the last transaction logged. */
uint64_t store_events_added(const store *save);

/* Has a reader's next transaction go by what it remembers, and reach the database only if it needs
 * more. If someone turns out to have committed by then, that query and all later ones fail. */
void store_defer(store *save);

/* Returns whether that happened, in which case the work must be done again. */
bool store_end_deferral(store *save);

/* As the driver's `verify`. */
status store_verify(store *save, sql_fault_visitor *visit, void *context, error *err);

/* Deletes every record. */
status store_clear(store *save, error *err);

/* The save's record, without its id, which is the file's name, and without its system. */
status store_read_save(store *save, save_record *record, arena *memory, error *err);
status store_write_save(store *save, const save_record *record, error *err);

/* The system is written once, into an empty store. */
status store_read_system(store *save, system_record *system, arena *memory, error *err);
status store_write_system(store *save, const system_record *system, error *err);

#endif
