/* vesseld launch: one new vessel. A design file goes inline, so that the launch is one request. */
#include "tools/cli/arguments.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/flags.h"
#include "tools/cli/inputs.h"
#include "tools/cli/placement.h"
#include "tools/cli/session.h"

typedef struct launch_request {
    buffer body;
    const char *design_file; /* Null for a stored design. */
} launch_request;

static void describe(buffer *out, const json_t *vessel) {
    table grid = {.headings = VESSEL_LISTING.headings};
    VESSEL_LISTING.add_row(&grid, vessel);
    table_finish(&grid, "", out);
}

static status write_request(invocation *call, launch_request *request, error *err) {
    json_writer writer = {.out = &request->body};
    writer_begin_object(&writer);
    writer_member(&writer, "id", flag_value(call, "id"));
    writer_member(&writer, "name", flag_value(call, "name"));
    TRY(placement_write(call, &writer, err));
    TRY(input_write_named(&writer, "design", call->operands[1], &request->design_file, err));
    writer_end_object(&writer);
    return STATUS_OK;
}

static status launch(session *save, const void *context, error *err) {
    const launch_request *request = context;
    status result = session_send(save, "POST", "/vessels", &request->body, err);
    if (result != STATUS_OK) {
        input_blame(request->design_file, "design", err);
        flags_blame(save->call, err);
        return result;
    }
    return reply_show(save->call, &save->link, describe, err);
}

static status run(invocation *call, error *err) {
    const char *id = flag_value(call, "id");
    if (id && !text_is_id(id)) {
        return MISUSE(call, err, "--id: must be " ID_RULE);
    }
    launch_request request = {0};
    status result = write_request(call, &request, err);
    if (result == STATUS_OK) {
        result = session_run(call, call->operands[0], ACCESS_WRITE, launch, &request, err);
    }
    buffer_release(&request.body);
    return result;
}

static const flag FLAGS[] = {
    {"orbit", "BODY:ALT[xALT]", "circular, or by two apsides and starting at the lower"},
    {"inclination", "DEG", "of that orbit (0)"},
    {"surface", "BODY:LAT,LON[,ALT]", "upright on the ground, in degrees north and east"},
    {"near", "VESSEL:X,Y,Z", "at this offset from another vessel, and moving with it"},
    {"id", "ID", "the vessel's id (generated)"},
    {"name", "TEXT", "its name (the design's)"},
    {0},
};

const command LAUNCH_COMMAND = {
    .name = "launch",
    .operands = "SAVE DESIGN",
    .summary = "Add a vessel to a save",
    .least_operands = 2,
    .most_operands = 2,
    .flags = FLAGS,
    .details =
        "DESIGN is a JSON file, - for standard input, or the id of a stored design. Give one\n"
        "of --orbit, --surface and --near. Distances are in m, km, Mm, Gm or Tm.\n",
    .examples =
        "  vesseld launch career examples/tug.json --orbit Kerbin:100km --id tug\n"
        "  vesseld launch career examples/tug.json --orbit Kerbin:80kmx12Mm --inclination 6\n"
        "  vesseld launch career examples/lander.json --surface Mun:-0.5,23\n"
        "  vesseld launch career examples/station.json --near tug:0,150,0\n",
    .run = run,
};
