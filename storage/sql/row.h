/* Records to and from the columns of a row, by their field tables. A number or text is a column,
 * a vector is three, a nested record is its own columns, and anything else is JSON text. */
#ifndef STORAGE_SQL_ROW_H
#define STORAGE_SQL_ROW_H

#include "schema/base/buffer.h"
#include "schema/codec/field.h"
#include "storage/sql/driver.h"

/* Gives the names of the columns of `type`, in order. */
status row_columns(const value_type *type, text_list *names, arena *memory, error *err);

/* Binds the columns of `record` to the parameters that start at `first`. */
status row_bind(sql_statement *statement, int first, const value_type *type, const void *record,
                error *err);

/* Fills `record` from the statement's row, which holds just its columns. A damaged column fails
 * it, but the others are read all the same. */
status row_read(sql_statement *statement, const value_type *type, void *record, arena *memory,
                error *err);

/* Refuses, as damage, a record whose plain columns hold what their fields do not allow.
 * Those of JSON were checked as they were read. */
status row_check_values(const value_type *type, const void *record, error *err);

/* Fails for what a row holds, which is not the fault of the disk or of memory, and will not pass.
 */
#define DAMAGE_PREFIX "the save's database is damaged: "
#define DAMAGED(err, ...) FAIL(err, STATUS_STORAGE, DAMAGE_PREFIX __VA_ARGS__)

/* Returns what follows the prefix, or null for any other failure. */
const char *row_damage(const error *err);

#endif
