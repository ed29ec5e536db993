#include "api/csv.h"

#include <string.h>

#include "schema/base/number.h"

/* A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first. */
#define FORMULA_STARTS "=+-@\t\r"

static void append_text(buffer *out, const char *text) {
    bool formula = text[0] && strchr(FORMULA_STARTS, text[0]);
    if (!formula && !strpbrk(text, ",;\"\t\r\n")) {
        buffer_append_text(out, text);
        return;
    }
    buffer_append_text(out, formula ? "\"'" : "\"");
    for (; *text; text++) {
        buffer_append(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    buffer_append_text(out, "\"");
}

static void append_vector(buffer *out, vec3 v) {
    buffer_append_format(out, ",%s,%s,%s", number_format(v.x).text, number_format(v.y).text,
                         number_format(v.z).text);
}

status csv_write_trajectory(buffer *out, const trajectory_view *path, error *err) {
    buffer_append_text(out, "time,body,x,y,z,vx,vy,vz\r\n");
    for (size_t i = 0; i < path->samples.count; i++) {
        const sample_view *sample = &path->samples.items[i];
        buffer_append_format(out, "%s,", number_format(sample->time).text);
        append_text(out, sample->body);
        append_vector(out, sample->position);
        append_vector(out, sample->velocity);
        buffer_append_text(out, "\r\n");
    }
    return buffer_check(out, err);
}
