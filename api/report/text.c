/* The report as plain text. No column follows users' text, so its width does not matter. */
#include <string.h>

#include "api/report/formats.h"

static int width_of_times(const outline *page) {
    size_t width = 0;
    for (size_t s = 0; s < SECTION_COUNT; s++) {
        for (size_t i = 0; i < page->sections[s].rows.count; i++) {
            size_t length = strlen(page->sections[s].rows.items[i].when);
            width = length > width ? length : width;
        }
    }
    return (int)width;
}

/* Only trouble is worth a second line for its wall time. */
static void write_row(buffer *out, const outline_row *row, int width) {
    static const char *const MARKS[] = {[SEVERITY_LOSS] = "!!",
                                        [SEVERITY_TROUBLE] = "!",
                                        [SEVERITY_NOTICE] = "",
                                        [SEVERITY_ROUTINE] = ""};
    buffer_append_format(out, "%2s %-*s  %s  [%s]\n", MARKS[row->severity], width, row->when,
                         row->what, row->at);
    if (row->wall[0] && row->severity <= SEVERITY_TROUBLE) {
        buffer_append_format(out, "   %*s  %s\n", width, "", row->wall);
    }
}

static void write_section(buffer *out, const outline_section *section, int width) {
    if (section->rows.count + section->notes.count > 0) {
        buffer_append_format(out, "\n%s\n", section->title);
    }
    for (size_t i = 0; i < section->rows.count; i++) {
        write_row(out, &section->rows.items[i], width);
    }
    for (size_t i = 0; i < section->notes.count; i++) {
        buffer_append_format(out, "   %s\n", section->notes.items[i]);
    }
}

void report_write_text(buffer *out, const outline *page) {
    int width = width_of_times(page);
    buffer_append_format(out, "%s: %s\nSave time %s\n", page->title, page->headline, page->time);
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        write_section(out, &page->sections[i], width);
    }
    buffer_append_text(out, "\n");
    for (size_t i = 0; i < page->facts.count; i++) {
        const outline_fact *fact = &page->facts.items[i];
        buffer_append_format(out, "%-10s %s\n", fact->label, fact->text);
    }
}
