/* vesseld clock: shows, starts, stops or sets a save's tie to wall time. */
#include <strings.h>

#include "schema/codec/writer.h"
#include "schema/records/clock.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"

static void append_types(buffer *out, const char *lead, const json_t *types) {
    for (size_t i = 0; i < json_array_size(types); i++) {
        const char *type = json_string_value(json_array_get(types, i));
        buffer_append_format(out, "%s%s", i == 0 ? lead : ", ", type ? type : NO_VALUE);
    }
}

static void describe(buffer *out, const json_t *save) {
    const json_t *clock = json_object_get(save, "clock");
    char before[2 * QUANTITY_TEXT_SIZE];
    buffer_append_text(out, "the clock of ");
    member_append(out, save, "id");
    buffer_append_format(out, " is %s, at rate %g",
                         json_is_true(json_object_get(clock, "running")) ? "running" : "stopped",
                         member_number(clock, "rate"));
    if (!isnan(member_number(clock, "max_catch_up"))) {
        buffer_append_format(out, "; it makes up at most %s",
                             units_duration(member_number(clock, "max_catch_up")).text);
    }
    snprintf(before, sizeof before, "; it holds %s before ",
             units_duration(member_number(clock, "margin")).text);
    append_types(out, before, json_object_get(clock, "stop_before"));
    append_types(out, "; it stops on ", json_object_get(clock, "stop_on"));
    buffer_append_text(out, "\n");
}

static status send_changes(session *save, const void *changes, error *err) {
    buffer body = {0};
    json_writer writer = {.out = &body};
    writer_begin_object(&writer);
    writer_key(&writer, "clock");
    writer_tree(&writer, (json_t *)changes);
    writer_end_object(&writer);
    status result = json_object_size(changes) > 0 ? session_send(save, "PATCH", "", &body, err)
                                                  : session_send(save, "GET", "", NULL, err);
    buffer_release(&body);
    TRY(result);
    return reply_show(save->call, &save->link, describe, err);
}

static status read_changes(invocation *call, json_t **changes, error *err) {
    const char *most = flag_value(call, "max");
    bool starts = flag_value(call, "start") != NULL;
    double seconds = NAN;
    TRY(flags_tree(call, &CLOCK_RECORD, changes, err));
    if (most && strcasecmp(most, "none") != 0 &&
        (duration_parse(most, &seconds, err) != STATUS_OK || seconds <= 0)) {
        return MISUSE(call, err,
                      "--max: must be a time above 0, such as 7d, or none; not \"%.80s\"", most);
    }
    if (most) {
        json_t *value = isnan(seconds) ? json_null() : json_real(seconds);
        TRY(ALLOCATED(json_object_set_new(*changes, "max_catch_up", value) == 0, err));
    }
    if (starts || flag_value(call, "stop")) {
        TRY(ALLOCATED(json_object_set_new(*changes, "running", json_boolean(starts)) == 0, err));
    }
    return STATUS_OK;
}

static status run(invocation *call, error *err) {
    if (flag_value(call, "start") && flag_value(call, "stop")) {
        return MISUSE(call, err, "give --start or --stop, not both");
    }
    if (file_classify(call->operands[0], FILE_DATABASE) == FILE_KSP_SAVE) {
        return MISUSE(
            call, err,
            "a KSP save's clock always runs; `advance --catch-up` takes --rate and --max for it");
    }
    json_t *changes = NULL;
    status result = read_changes(call, &changes, err);
    if (result == STATUS_OK) {
        save_access access = json_object_size(changes) > 0 ? ACCESS_WRITE : ACCESS_READ;
        result = session_run(call, call->operands[0], access, send_changes, changes, err);
    }
    json_decref(changes);
    return result;
}

static const flag FLAGS[] = {
    {"start", NULL, "count wall time from now"},
    {"stop", NULL, "count none"},
    {"rate", "N", "save seconds to a wall second"},
    {"max", "TIME", "the most save time that one catch-up makes up, or none"},
    {"stop-before", "TYPES", "hold short of these events, as impact,alarm; or none"},
    {"margin", "TIME", "how far short"},
    {"stop-on", "TYPES", "stop the clock at the first of these events; or none"},
    {0},
};

const command CLOCK_COMMAND = {
    .name = "clock",
    .operands = "SAVE",
    .summary = "Show or set a save's tie to wall time",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .details = "A service follows a running clock live. Without one, `vesseld advance --catch-up`\n"
               "makes up what has passed.\n",
    .examples = "  vesseld clock career --start --rate 4 --max 7d --stop-before impact,alarm\n"
                "  vesseld clock career --stop\n",
    .run = run,
};
