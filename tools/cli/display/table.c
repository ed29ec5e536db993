#include "tools/cli/display/table.h"

#include <assert.h>
#include <string.h>

#include "schema/base/terminal.h"
#include "schema/base/text.h"
#include "schema/base/units.h"

/* An id always fits in a column. The last column pushes nothing aside, and so is never cut. */
enum { MOST_CELL_WIDTH = ID_MOST_BYTES, COLUMN_GAP = 2 };

static size_t column_count(const table *grid) {
    size_t count = 0;
    while (grid->headings[count]) {
        count++;
    }
    assert(count > 0 && count <= TABLE_MOST_COLUMNS);
    return count;
}

static void add_cell(table *grid, const char *text) {
    bool last = ++grid->count % column_count(grid) == 0;
    terminal_append(&grid->cells, text, last ? TERMINAL_ANY_WIDTH : MOST_CELL_WIDTH);
    buffer_append(&grid->cells, "", 1);
}

void table_add(table *grid, const char *text) {
    if (grid->count == 0 && grid->headings[0][0]) {
        for (const char *const *heading = grid->headings; *heading; heading++) {
            add_cell(grid, *heading + (**heading == '>'));
        }
    }
    add_cell(grid, text ? text : NO_VALUE);
}

static int width_of(const char *cell) {
    buffer nowhere = {.failure = STATUS_TOO_LARGE};
    return (int)terminal_append(&nowhere, cell, TERMINAL_ANY_WIDTH);
}

static void append_rows(const table *grid, buffer *out) {
    size_t columns = column_count(grid);
    int widths[TABLE_MOST_COLUMNS] = {0};
    const char *cell = buffer_text(&grid->cells);
    for (size_t i = 0; i < grid->count; i++, cell += strlen(cell) + 1) {
        int width = width_of(cell);
        widths[i % columns] = width > widths[i % columns] ? width : widths[i % columns];
    }
    cell = buffer_text(&grid->cells);
    for (size_t i = 0; i < grid->count; i++, cell += strlen(cell) + 1) {
        size_t column = i % columns;
        int room = widths[column] - width_of(cell);
        int before = grid->headings[column][0] == '>' ? room : 0;
        buffer_append_format(out, "%*s%s", before, "", cell);
        if (column + 1 < columns) {
            buffer_append_format(out, "%*s", room - before + COLUMN_GAP, "");
        } else {
            buffer_append_text(out, "\n");
        }
    }
}

void table_finish(table *grid, const char *if_empty, buffer *out) {
    if (grid->cells.failure) {
        out->failure = grid->cells.failure;
    } else if (grid->count == 0) {
        buffer_append_text(out, if_empty);
    } else {
        append_rows(grid, out);
    }
    buffer_release(&grid->cells);
    grid->count = 0;
}
