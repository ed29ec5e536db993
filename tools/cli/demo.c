#include "tools/cli/demo.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "schema/base/embedded.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/client/scratch.h"

#define DEMO_ID "demo"
#define DEMO_PATH "/v1/saves/" DEMO_ID

extern const embedded_file DEMO_DESIGNS[], DEMO_REQUESTS[], DEMO_LAUNCHES[], DEMO_PLANS[];

static status send_file(client *link, const char *method, const char *target,
                        const embedded_file *file, error *err) {
    buffer body = {0};
    buffer_append(&body, file->text, file->length);
    status result = client_send(link, method, target, &body, err);
    if (result != STATUS_OK) {
        error_in(err, "the demo's %s", file->name);
    }
    buffer_release(&body);
    return result;
}

static const embedded_file *request_file(const char *name) {
    const embedded_file *file = DEMO_REQUESTS;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    assert(file->name);
    return file;
}

static status post_each(client *link, const char *target, const embedded_file *files, error *err) {
    for (const embedded_file *file = files; file->name; file++) {
        TRY(send_file(link, "POST", target, file, err));
    }
    return STATUS_OK;
}

/* A plan's file is named after its vessel. */
static status post_plan(client *link, const embedded_file *plan, error *err) {
    char target[128];
    snprintf(target, sizeof target, DEMO_PATH "/vessels/%.*s/commands",
             (int)(strlen(plan->name) - strlen(".json")), plan->name);
    return send_file(link, "POST", target, plan, err);
}

static status assemble(client *link, error *err) {
    TRY(send_file(link, "POST", "/v1/saves", request_file("save.json"), err));
    TRY(post_each(link, DEMO_PATH "/designs", DEMO_DESIGNS, err));
    TRY(send_file(link, "POST", DEMO_PATH "/vessels", request_file("launches.json"), err));
    TRY(post_each(link, DEMO_PATH "/vessels", DEMO_LAUNCHES, err));
    TRY(send_file(link, "PATCH", DEMO_PATH, request_file("observers.json"), err));
    for (const embedded_file *plan = DEMO_PLANS; plan->name; plan++) {
        TRY(post_plan(link, plan, err));
    }
    return STATUS_OK;
}

/* It takes several requests, so it is built aside and then arrives in one import. */
static status build(host_def def, archive_record *archive, arena *memory, error *err) {
    scratch_store scratch = {0};
    client link = {0};
    status result = scratch_store_open(&scratch, def, &link, err);
    if (result == STATUS_OK) {
        result = assemble(&link, err);
    }
    if (result == STATUS_OK) {
        result = archives_export(&link, DEMO_ID, archive, memory, err);
    }
    client_close(&link);
    scratch_store_remove(&scratch);
    return result;
}

static status create_if_missing(client *link, host_def def, arena *memory, error *err) {
    status found = client_send(link, "GET", DEMO_PATH, NULL, err);
    if (found != STATUS_NOT_FOUND) {
        return found;
    }
    archive_record archive;
    TRY(build(def, &archive, memory, err));
    status imported = archives_import(link, &archive, "the demo", DEMO_ID, false, err);
    return imported == STATUS_CONFLICT ? STATUS_OK : imported;
}

status demo_create(const client_def *store, error *err) {
    arena memory = {0};
    client link;
    status result = client_open(store, &link, err);
    if (result == STATUS_OK) {
        result = create_if_missing(&link, store->host, &memory, err);
    }
    client_close(&link);
    arena_release(&memory);
    return result;
}

void demo_suggest(buffer *out, const char *url) {
    static const char *const commands[] = {
        "vessels " DEMO_ID,
        "trajectory " DEMO_ID " transfer --to now+1d",
        "advance " DEMO_ID " --by 1d",
        "events " DEMO_ID,
    };
    buffer_append_text(out, "\nThe save \"" DEMO_ID "\" is ready. In another terminal, try:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        buffer_append_format(out, "  %s %s --server %s\n", program_invocation_name, commands[i],
                             url);
    }
    buffer_append_format(out, "  curl %s" DEMO_PATH "/vessels/station/state\n", url);
    buffer_append_text(out, "Ctrl-C stops the service.\n");
}
