/* vesseld new: an empty save. */
#include "schema/base/duration.h"
#include "tools/cli/arguments.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/flags.h"
#include "tools/cli/inputs.h"
#include "tools/cli/session.h"

static void describe(buffer *out, const json_t *save) {
    buffer_append_text(out, "created the save ");
    member_append(out, save, "id");
    buffer_append_text(out, "\n");
}

static status send_save(session *save, buffer *body, error *err) {
    const char *system = flag_value(save->call, "system");
    const char *file = NULL;
    json_writer writer = {.out = body};
    writer_begin_object(&writer);
    writer_member(&writer, "id", save->id);
    writer_member(&writer, "name", flag_value(save->call, "name"));
    writer_member(&writer, "epoch", flag_value(save->call, "epoch"));
    writer_member(&writer, "time", flag_value(save->call, "time"));
    if (system) {
        TRY(input_write_named(&writer, "system", system, &file, err));
    }
    writer_end_object(&writer);
    status result = client_send(&save->link, "POST", "/v1/saves", body, err);
    if (result != STATUS_OK) {
        input_blame(file, "system", err);
        flags_blame(save->call, err);
        return result;
    }
    return reply_show(save->call, &save->link, describe, err);
}

static status create(session *save, const void *context, error *err) {
    (void)context;
    buffer body = {0};
    status result = send_save(save, &body, err);
    buffer_release(&body);
    return result;
}

static status run(invocation *call, error *err) {
    const char *time = flag_value(call, "time");
    if (time && moment_parse(time, &(moment){0}, err) != STATUS_OK) {
        call->misused = true;
        error_in(err, "--time");
        return STATUS_INVALID;
    }
    return session_run(call, call->operands[0], ACCESS_CREATE, create, NULL, err);
}

static const flag FLAGS[] = {
    {"system", "NAME|FILE", "kerbol (the default), sol, void, or a JSON file of bodies"},
    {"name", "TEXT", "a name for people"},
    {"epoch", "DATE", "the date of time 0 (J2000 in sol, else none)"},
    {"time", "TIME", "when it starts: since the epoch, or a date (0)"},
    {0},
};

const command NEW_COMMAND = {
    .name = "new",
    .operands = "SAVE",
    .summary = "Create an empty save",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .details = "It starts with the starter parts in its catalogue. A date is as 2026-03-01 or\n"
               "2026-03-01T12:00:00Z. Bodies that a --kernel covers at the start follow it.\n",
    .examples = "  vesseld new career\n"
                "  vesseld new apollo --system sol --time 1969-07-16T13:32:00Z\n"
                "  vesseld new ./my-save --system examples/systems/tern.json\n",
    .run = run,
};
