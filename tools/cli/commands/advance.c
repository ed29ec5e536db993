/* vesseld advance: moves a save's time on, by hand or from cron. A service bounds each request by
 * wall time, so a long advance is sent to it in as many requests as it takes. */
#include "tools/cli/ksp/advance.h"
#include "schema/base/number.h"
#include "schema/codec/writer.h"
#include "schema/records/request.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/session.h"

/* What the user asked for. The text of --to is passed on, because only the save knows "now". */
static void write_first_leg(const invocation *call, buffer *body) {
    json_writer writer = {.out = body};
    writer_begin_object(&writer);
    writer_member(&writer, "by", flag_value(call, "by"));
    writer_member(&writer, "to", flag_value(call, "to"));
    writer_member(&writer, "budget", flag_value(call, "budget"));
    writer_end_object(&writer);
}

/* Sends the first request, or with a `target` a later one, so that no time counts twice. */
static status send_leg(session *save, double target, json_t **reply, error *err) {
    buffer body = {0};
    if (isnan(target)) {
        write_first_leg(save->call, &body);
    } else {
        buffer_append_format(&body, "{\"to\":%s}", number_format(target).text);
    }
    status result = session_send(save, "POST", "/advance", &body, err);
    buffer_release(&body);
    TRY(result);
    TRY(client_tree(&save->link, reply, err));
    if (isnan(member_number(*reply, "target"))) {
        return FAIL(err, STATUS_STORAGE, "the reply is not that of an advance");
    }
    return STATUS_OK;
}

static bool is_stopped_by(const json_t *reply, const char *cause) {
    return text_equal(member_text(reply, "stopped_by"), cause);
}

/* Sends the rest of an advance that ran out of budget, and adds what it did to `total`. */
static status carry_on(session *save, json_t *total, error *err) {
    json_t *leg = NULL;
    status result = send_leg(save, member_number(total, "target"), &leg, err);
    if (result != STATUS_OK) {
        error_in(err, "after advancing to %s", units_duration(member_number(total, "to")).text);
        return result;
    }
    json_int_t events = json_integer_value(json_object_get(total, "events")) +
                        json_integer_value(json_object_get(leg, "events"));
    return ALLOCATED(json_object_set(leg, "from", json_object_get(total, "from")) == 0 &&
                         json_object_set_new(leg, "events", json_integer(events)) == 0 &&
                         json_object_update(total, leg) == 0,
                     err);
}

static status report(session *save, json_t *total, error *err) {
    buffer *out = &save->call->out;
    quantity_text reached = units_duration(member_number(total, "to"));
    quantity_text target = units_duration(member_number(total, "target"));
    if (save->call->json) {
        writer_tree(&(json_writer){.out = out}, total);
    } else {
        buffer_append_format(out, "advanced %s from %s to %s", save->id,
                             units_duration(member_number(total, "from")).text, reached.text);
        if (member_text(total, "utc")) {
            buffer_append_format(out, " (%s)", member_time(total, "to", "utc").text);
        }
        buffer_append_format(out, ": %s",
                             units_count(member_number(total, "events"), "event").text);
        if (member_text(total, "stopped_by")) {
            buffer_append_format(out, "; stopped short of %s by ", target.text);
            member_append(out, total, "stopped_by");
        }
    }
    buffer_append_text(out, "\n");
    if (is_stopped_by(total, "shutdown")) {
        return FAIL(err, STATUS_BUSY, "interrupted at %s, short of %s; all until then is saved",
                    reached.text, target.text);
    }
    return STATUS_OK;
}

static status advance(session *save, const void *context, error *err) {
    const advance_request *request = context;
    json_t *total = NULL;
    save->link.interruptible = true;
    status result = send_leg(save, NAN, &total, err);
    if (result != STATUS_OK) {
        flags_blame(save->call, err);
        return result;
    }
    json_incref(total);
    while (result == STATUS_OK && isnan(request->budget) && is_stopped_by(total, "budget")) {
        result = carry_on(save, total, err);
    }
    if (result == STATUS_OK) {
        result = report(save, total, err);
    }
    json_decref(total);
    return result;
}

static status run(invocation *call, error *err) {
    if (file_classify(call->operands[0], FILE_DATABASE) == FILE_KSP_SAVE) {
        return ksp_advance(call, err);
    }
    if (!flag_value(call, "by") == !flag_value(call, "to")) {
        return MISUSE(call, err, "advance needs exactly one of --by and --to");
    }
    advance_request request;
    TRY(flags_decode(call, &ADVANCE_REQUEST, &request, err));
    return session_run(call, call->operands[0], ACCESS_WRITE, advance, &request, err);
}

static const flag FLAGS[] = {
    {"by", "TIME", "this far: seconds, or text such as 90m or \"1d 6h\""},
    {"to", "TIME", "until this time since the epoch, or this date; never backwards"},
    {"budget", "TIME", "stop short after this much wall time"},
    {"catch-up", NULL, "as far as the wall time since the last run"},
    {"all", NULL, "every save in the data folder, side by side"},
    {"stop-on", "TYPES", "stop at the first of these events, as impact,alarm"},
    {"stop-before", "TYPES", "stop short of the first of these events; none lifts a default"},
    {"margin", "TIME", "how far short (5m)"},
    {"dry-run", NULL, "say what would happen, and change nothing"},
    {"rate", "N", "for a .sfs: save seconds to a wall second in --catch-up (1)"},
    {"max", "TIME", "for a .sfs: the most save time that --catch-up makes up"},
    {"output", "FILE", "for a .sfs: write here, and leave the file as it is"},
    {"keep", "N", "for a .sfs: how many backups (14)"},
    {0},
};

const command ADVANCE_COMMAND = {
    .name = "advance",
    .operands = "SAVE",
    .summary = "Move a save's time on",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .reads_ksp = true,
    .details =
        "It works whether or not a service holds the save. The units of time are s m h d w y,\n"
        "and kd and ky for Kerbin's day and year.\n",
    .examples = "  vesseld advance career --by 6h\n"
                "  vesseld advance career --to \"1y 30d\" --budget 10s\n"
                "\nIn a crontab, an hour each hour:\n"
                "  0 * * * * /path/to/vesseld advance career --by 1h --quiet\n",
    .run = run,
};
