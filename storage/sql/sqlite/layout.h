/* The tables of a save in the newest format, as the migrations make them. */
#ifndef STORAGE_SQL_SQLITE_LAYOUT_H
#define STORAGE_SQL_SQLITE_LAYOUT_H

#include "schema/codec/field.h"

typedef struct table_layout {
    const char *name;
    text_list columns;
    size_t key_count;  /* The first so many are its primary key. */
    text_list indexes; /* Those that have names of their own. */
} table_layout;

typedef LIST_OF(table_layout) table_layouts;

/* Lists them as they were made, so each comes after those that it refers to. No name comes from a
 * user's file. The list lasts as long as the process, and must not be changed. */
status sqlite_layout(table_layouts *tables, error *err);

#endif
