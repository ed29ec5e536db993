/* What an advance did, in words. */
#include "tools/cli/advancing.h"

#include <unistd.h>

#include "schema/base/terminal.h"
#include "schema/codec/writer.h"
#include "schema/records/advance.h"
#include "tools/cli/arguments.h"
#include "tools/cli/display/replies.h"

/* [s] A smaller step back is a time server's correction, and passes by itself. */
static const double NOTABLE_CALENDAR_STEP = 60;

static void append_event(buffer *out, const json_t *event) {
    member_append(out, event, "type");
    buffer_append_format(out, " at %s: ", member_time(event, "time", "utc").text);
    if (member_text(event, "vessel")) {
        member_append(out, event, member_text(event, "vessel_name") ? "vessel_name" : "vessel");
        buffer_append_text(out, ": ");
    }
    member_append(out, event, "message");
}

static void append_stop(buffer *out, const json_t *outcome) {
    const json_t *event = json_object_get(outcome, "event");
    double lead = member_number(event, "time") - member_number(outcome, "to");
    if (lead > 0) {
        buffer_append_format(out, "; stopped %s before ", units_duration(lead).text);
        append_event(out, event);
    } else if (json_is_object(event)) {
        buffer_append_text(out, "; stopped by ");
        append_event(out, event);
    } else if (member_text(outcome, "stopped_by")) {
        buffer_append_format(out, "; stopped short of %s by ",
                             units_duration(member_number(outcome, "target")).text);
        member_append(out, outcome, "stopped_by");
    }
    if (member_number(outcome, "skipped") > 0) {
        buffer_append_format(out, "; %s was skipped",
                             units_duration(member_number(outcome, "skipped")).text);
    }
}

static void describe(buffer *out, const char *name, const json_t *outcome) {
    bool dry = json_is_true(json_object_get(outcome, "dry_run"));
    buffer_append_text(out, dry ? "would advance " : "advanced ");
    terminal_append(out, name, TERMINAL_ANY_WIDTH);
    buffer_append_format(out, " from %s to %s", units_duration(member_number(outcome, "from")).text,
                         units_duration(member_number(outcome, "to")).text);
    if (member_text(outcome, "utc")) {
        buffer_append_format(out, " (%s)", member_time(outcome, "to", "utc").text);
    }
    buffer_append_format(out, ": %s", units_count(member_number(outcome, "events"), "event").text);
    append_stop(out, outcome);
    buffer_append_text(out, "\n");
    const json_t *preview = json_object_get(outcome, "preview");
    if (json_array_size(preview) > 0) {
        listing_append(&EVENT_LISTING, preview, out);
    }
}

static void warn_of_calendar(invocation *call, const char *name, const json_t *outcome) {
    double behind = member_number(outcome, "calendar_behind");
    const char *text = arena_format(
        &call->memory,
        "%s: the wall clock is %s behind the last catch-up, and nothing counts until it is past it",
        name, units_duration(behind).text);
    if (behind > NOTABLE_CALENDAR_STEP && text) {
        report_line("warning: ", text);
    }
}

static bool is_routine(const invocation *call, const json_t *outcome) {
    const char *cause = member_text(outcome, "stopped_by");
    bool left_alone = flag_value(call, "all") && text_equal(cause, STOPPED_BY_CLOCK);
    return flag_value(call, "catch-up") && !flag_value(call, "dry-run") && (!cause || left_alone) &&
           !isatty(STDOUT_FILENO);
}

status advancing_print(invocation *call, const char *name, const json_t *outcome, error *err) {
    const char *cause = member_text(outcome, "stopped_by");
    warn_of_calendar(call, name, outcome);
    if (call->json) {
        writer_tree(&(json_writer){.out = &call->out}, (json_t *)outcome);
        buffer_append_text(&call->out, "\n");
    } else if (is_routine(call, outcome)) {
        return STATUS_OK;
    } else if (text_equal(cause, STOPPED_BY_CLOCK)) {
        buffer_append_format(&call->out,
                             "the clock of %s is stopped; `vesseld clock %s --start` starts it\n",
                             name, name);
    } else {
        describe(&call->out, name, outcome);
    }
    if (text_equal(cause, STOPPED_BY_SHUTDOWN)) {
        return FAIL(err, STATUS_BUSY, "interrupted at %s, short of %s; all until then is saved",
                    units_duration(member_number(outcome, "to")).text,
                    units_duration(member_number(outcome, "target")).text);
    }
    return STATUS_OK;
}
