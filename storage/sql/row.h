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

/* Fills `record` from the statement's row, which holds just its columns. */
status row_read(sql_statement *statement, const value_type *type, void *record, arena *memory,
                error *err);

#endif
