/* A trajectory's samples as CSV (RFC 4180), in which every name stays text in a spreadsheet. */
#include "api/exports/formats.h"

#include "schema/base/number.h"
#include "service/vessel/traits.h"

/* A spreadsheet may take any of these for the end of a cell, whatever the quotes say, if it expects
 * another separator than the comma. */
#define OTHER_SEPARATORS ";\t\r\n"

/* A spreadsheet runs such a cell, unless an apostrophe comes first. */
static bool is_formula(const char *text) {
    static const char *const STARTS[] = {"=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠"};
    text += strspn(text, " \n\"");
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        if (strncmp(text, STARTS[i], strlen(STARTS[i])) == 0) {
            return true;
        }
    }
    return false;
}

static void append_text(buffer *out, const char *text) {
    bool is_guarded = is_formula(text);
    if (!is_guarded && !strpbrk(text, ",\"" OTHER_SEPARATORS)) {
        buffer_append_format(out, ",%s", text);
        return;
    }
    buffer_append_text(out, is_guarded ? ",\"'" : ",\"");
    for (; *text; text++) {
        buffer_append(out, text, 1);
        buffer_append_text(out, *text == '"' ? "\"" : "");
        buffer_append_text(out, strchr(OTHER_SEPARATORS, *text) && is_formula(text + 1) ? "'" : "");
    }
    buffer_append_text(out, "\"");
}

/* What a sample does not have is an empty cell. */
static void append_number(buffer *out, double value) {
    buffer_append_text(out, ",");
    buffer_append_text(out, isfinite(value) ? number_format(value).text : "");
}

static void append_vector(buffer *out, vec3 v) {
    append_number(out, v.x);
    append_number(out, v.y);
    append_number(out, v.z);
}

static void append_surface(buffer *out, const surface_view *known) {
    surface_view surface = known ? *known : (surface_view){NAN, NAN, NAN, NAN};
    append_number(out, surface.latitude_deg);
    append_number(out, surface.longitude_deg);
    append_number(out, surface.altitude);
    append_number(out, surface.speed);
}

/* A resource's name is an id, and so needs no quotes. */
static void write_header(buffer *out, const sample_fields *fields) {
    buffer_append_text(out, "time,body,x,y,z,vx,vy,vz");
    buffer_append_text(out, fields->utc ? ",utc" : "");
    buffer_append_text(out,
                       fields->surface ? ",latitude_deg,longitude_deg,altitude,surface_speed" : "");
    buffer_append_text(out, fields->sunlight ? ",sunlight" : "");
    buffer_append_text(out, fields->mass ? ",mass" : "");
    for (size_t i = 0; i < fields->resources.count; i++) {
        buffer_append_format(out, ",resources.%s", fields->resources.items[i]);
    }
    buffer_append_text(out, "\r\n");
}

static void write_row(buffer *out, const sample_fields *fields, const sample_view *sample) {
    buffer_append_text(out, number_format(sample->time).text);
    append_text(out, sample->body);
    append_vector(out, sample->position);
    append_vector(out, sample->velocity);
    if (fields->utc) {
        append_text(out, sample->utc ? sample->utc : "");
    }
    if (fields->surface) {
        append_surface(out, sample->surface);
    }
    if (fields->sunlight) {
        append_number(out, sample->sunlight);
    }
    if (fields->mass) {
        append_number(out, sample->mass);
    }
    for (size_t i = 0; i < fields->resources.count; i++) {
        const stock_record *held = stocks_find(sample->resources, fields->resources.items[i]);
        append_number(out, held ? held->amount : NAN);
    }
    buffer_append_text(out, "\r\n");
}

static status write_csv(export_job job, error *err) {
    const trajectory_view *path = &job.plot->path;
    write_header(job.out, &path->fields);
    for (size_t i = 0; i < path->samples.count; i++) {
        write_row(job.out, &path->fields, &path->samples.items[i]);
    }
    return buffer_check(job.out, err);
}

const export_format CSV_EXPORT = {".csv", "text/csv; charset=utf-8", .needs = CHART_SAMPLES,
                                  .write = write_csv};
