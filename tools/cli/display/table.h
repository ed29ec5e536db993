/* Aligned columns of text. */
#ifndef TOOLS_CLI_DISPLAY_TABLE_H
#define TOOLS_CLI_DISPLAY_TABLE_H

#include <stdbool.h>

#include "schema/base/buffer.h"

enum { TABLE_MOST_COLUMNS = 12 };

/* Start one as (table){.headings = ...}. The list ends with a null. A heading that begins with '>'
 * aligns its column to the right, and if the first is empty there is no row of headings. */
typedef struct table {
    const char *const *headings;
    buffer cells; /* Each one safe to show, and ended by a NUL. */
    size_t count;
} table;

/* Adds the next cell, row by row. Null text shows as NO_VALUE. */
void table_add(table *grid, const char *text);

/* Appends the table to `out` and releases it. A table without rows gives `if_empty`. */
void table_finish(table *grid, const char *if_empty, buffer *out);

#endif
