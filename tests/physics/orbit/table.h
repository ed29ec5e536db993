/* Reads the reference tables in tests/data/orbit, a row at a time. */
#ifndef TESTS_PHYSICS_ORBIT_TABLE_H
#define TESTS_PHYSICS_ORBIT_TABLE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/check.h"

#define TABLE_PATH(name) SOURCE_DIR "/tests/data/orbit/" name

enum { TABLE_LINE_SIZE = 1024, TABLE_COLUMN_LIMIT = 20 };

typedef struct table {
    FILE *file;
    char line[TABLE_LINE_SIZE];
    const char *text[TABLE_COLUMN_LIMIT];
    double number[TABLE_COLUMN_LIMIT];
} table;

/* Reads the next row. After the last, closes the file and returns false. */
static inline bool table_next(table *rows) {
    if (!fgets(rows->line, sizeof rows->line, rows->file)) {
        fclose(rows->file);
        return false;
    }
    char *rest = rows->line;
    for (int i = 0; i < TABLE_COLUMN_LIMIT; i++) {
        rows->text[i] = rest ? strsep(&rest, ",") : "";
        rows->number[i] = strtod(rows->text[i], NULL);
    }
    return true;
}

static inline void table_open(table *rows, const char *path) {
    *rows = (table){.file = fopen(path, "r")};
    assert_non_null(rows->file);
    assert_non_null(fgets(rows->line, sizeof rows->line, rows->file));
}

/* Returns the six columns from `first` on. */
static inline state_vector table_state(const table *rows, int first) {
    const double *n = &rows->number[first];
    return (state_vector){{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
}

#endif
