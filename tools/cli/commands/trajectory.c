/* vesseld trajectory: a vessel's path, past or predicted. */
#include "api/exports/formats.h"
#include "schema/base/utc.h"
#include "schema/records/request.h"
#include "schema/records/save.h"
#include "tools/cli/arguments.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "tools/cli/session.h"

/* So that the segments and events stay on the screen. */
#define TABLE_SAMPLES "13"

static void add_segment(table *grid, const json_t *segment) {
    const json_t *orbit = json_object_get(segment, "orbit");
    table_add(grid, member_text(segment, "body"));
    table_add(grid, member_time(segment, "start", "start_utc").text);
    table_add(grid, member_time(segment, "end", "end_utc").text);
    table_add(grid, units_distance(member_number(orbit, "periapsis_altitude")).text);
    table_add(grid, units_distance(member_number(orbit, "apoapsis_altitude")).text);
    table_add(grid, units_degrees(member_number(orbit, "inclination_deg")).text);
    table_add(grid, units_duration(member_number(orbit, "period")).text);
}

static const listing SEGMENT_LISTING = {(const char *const[]){"BODY", "START", "END", ">PERIAPSIS",
                                                              ">APOAPSIS", ">INCLINATION", "PERIOD",
                                                              NULL},
                                        add_segment, "none\n"};

static void add_sample(table *grid, const json_t *sample) {
    vec3 position = member_vector(sample, "position");
    table_add(grid, member_time(sample, "time", "utc").text);
    table_add(grid, member_text(sample, "body"));
    table_add(grid, units_distance(position.x).text);
    table_add(grid, units_distance(position.y).text);
    table_add(grid, units_distance(position.z).text);
    table_add(grid, units_distance(vec3_length(position)).text);
    table_add(grid, units_speed(vec3_length(member_vector(sample, "velocity"))).text);
}

static const listing SAMPLE_LISTING = {
    (const char *const[]){"TIME", "BODY", ">X", ">Y", ">Z", ">DISTANCE", ">SPEED", NULL},
    add_sample, "none\n"};

static void describe(buffer *out, const json_t *path) {
    buffer_append_text(out, "Segments\n");
    listing_append(&SEGMENT_LISTING, json_object_get(path, "segments"), out);
    buffer_append_text(out, "\nEvents\n");
    listing_append(&EVENT_LISTING, json_object_get(path, "events"), out);
    buffer_append_text(out, "\nSamples\n");
    listing_append(&SAMPLE_LISTING, json_object_get(path, "samples"), out);
}

static status read_epoch(session *save, double *epoch, error *err) {
    json_t *record = NULL;
    TRY(session_send(save, "GET", "", NULL, err));
    TRY(client_tree(&save->link, &record, err));
    return save_epoch(&(save_record){.epoch = member_text(record, "epoch")}, epoch, err);
}

static status add_dates(const json_t *items, const char *key, const char *date_key, double epoch,
                        error *err) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        char date[UTC_TEXT_SIZE];
        if (!isnan(epoch) && utc_format(epoch + member_number(item, key), date)) {
            TRY(ALLOCATED(json_object_set_new(item, date_key, json_string(date)) == 0, err));
        }
    }
    return STATUS_OK;
}

/* The reply dates only its events, and the three tables must be comparable. */
static status show_tables(session *save, double epoch, error *err) {
    json_t *path = NULL;
    TRY(client_tree(&save->link, &path, err));
    TRY(add_dates(json_object_get(path, "segments"), "start", "start_utc", epoch, err));
    TRY(add_dates(json_object_get(path, "segments"), "end", "end_utc", epoch, err));
    TRY(add_dates(json_object_get(path, "samples"), "time", "utc", epoch, err));
    describe(&save->call->out, path);
    return STATUS_OK;
}

static bool wants_tables(const invocation *call) {
    return !call->json && !flag_value(call, "format") && !flag_value(call, "output");
}

static status show(session *save, const void *route, error *err) {
    invocation *call = save->call;
    double epoch = NAN;
    TRY(wants_tables(call) ? read_epoch(save, &epoch, err) : STATUS_OK);
    status result = session_send(save, "GET", route, NULL, err);
    if (result != STATUS_OK) {
        flags_blame(call, err);
        return result;
    }
    if (flag_value(call, "format") || flag_value(call, "output")) {
        return output_deliver(call, &save->link.reply.body, err);
    }
    return call->json ? reply_show(call, &save->link, describe, err)
                      : show_tables(save, epoch, err);
}

/* Gives the export that the name of --output asks for, unless a flag says the format, or null. */
static status format_by_ending(invocation *call, const export_format **format, error *err) {
    const char *output = flag_value(call, "output");
    if (!output || flag_value(call, "format")) {
        return STATUS_OK;
    }
    *format = export_format_for(output);
    if (*format && call->json) {
        return MISUSE(call, err, "--json and the ending of --output ask for different things");
    }
    if (!*format && !call->json && !text_has_ending(output, ".json")) {
        return MISUSE(call, err,
                      "--output: %.200s does not end in .json, .csv, .oem, .czml or .svg, so give "
                      "--format",
                      output);
    }
    return STATUS_OK;
}

static status choose_route(invocation *call, const trajectory_query *query, const char **route,
                           error *err) {
    const export_format *format = NULL;
    TRY(format_by_ending(call, &format, err));
    bool short_table = wants_tables(call) && query->samples == NO_INTEGER && isnan(query->step);
    const char *own = short_table ? "?samples=" TABLE_SAMPLES : "";
    *route = arena_format(&call->memory, "/vessels/%s/trajectory%s%s", call->operands[1],
                          format ? "?format=" : own, format ? export_name(format) : "");
    TRY(ALLOCATED(*route, err));
    return flags_route(call, &TRAJECTORY_QUERY, *route, route, err);
}

static status run(invocation *call, error *err) {
    const char *route = NULL;
    trajectory_query query;
    TRY(flags_decode(call, &TRAJECTORY_QUERY, &query, err));
    TRY(operand_check_vessel(call, call->operands[1], err));
    if (call->json && query.format != FORMAT_JSON) {
        return MISUSE(call, err, "--json and --format ask for different things");
    }
    if (query.fields && wants_tables(call)) {
        return MISUSE(call, err, "--fields is for JSON and CSV: add --json or --format csv");
    }
    TRY(output_check(call, "a trajectory", err));
    TRY(choose_route(call, &query, &route, err));
    return session_run(call, call->operands[0], ACCESS_READ, show, route, err);
}

static const flag FLAGS[] = {
    {"from", "TIME", "seconds, a date, or text such as \"1d 6h\" or now-2h (now)"},
    {"to", "TIME", "the same (one orbit later, else one day)"},
    {"samples", "N", "how many, both ends included (" TABLE_SAMPLES " in a table, else 100)"},
    {"step", "TIME", "between samples, instead of --samples"},
    {"frame", "FRAME", "inertial (the default), or fixed to the turning body"},
    {"body", "BODY", "relative to this body (the one that it orbits)"},
    {"fields", "LIST", "more of each sample: utc, surface, sunlight, mass, resources[.NAME]"},
    {"format", "FORMAT", "json, csv (the samples), oem (CCSDS), czml (Cesium) or svg (a picture)"},
    {"output", "FILE", "write it there; a name that ends in a format's sets the format"},
    {0},
};

const command TRAJECTORY_COMMAND = {
    .name = "trajectory",
    .operands = "SAVE VESSEL",
    .summary = "Show a vessel's path, past or predicted",
    .least_operands = 2,
    .most_operands = 2,
    .flags = FLAGS,
    .reads_ksp = true,
    .details = "It gives the conics, the events on the way, and evenly spaced samples. It changes\n"
               "nothing in the save.\n",
    .examples = "  vesseld trajectory career tug\n"
                "  vesseld trajectory career tug --to now+3d --body Mun\n"
                "  vesseld trajectory career tug --from 0 --to 6h --step 1m --format csv\n"
                "  vesseld trajectory career tug --fields surface,mass --output tug.csv\n"
                "  vesseld trajectory career tug --to now+3d --output tug.svg\n",
    .run = run,
};
