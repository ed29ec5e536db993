/* vesseld serve: the REST service, until it is asked to stop. */
#include <unistd.h>

#include "api/guard/address.h"
#include "api/guard/origin.h"
#include "api/guard/tokens.h"
#include "api/server.h"
#include "api/webhooks/delivery.h"
#include "service/host/timekeeper.h"
#include "tools/cli/arguments.h"
#include "tools/cli/daemon.h"
#include "tools/cli/demo.h"
#include "tools/cli/flags.h"

typedef struct serve_options {
    daemon_options daemon;
    double client_timeout;
} serve_options;

static const field OPTION_FIELDS[] = {
    {EMBED(serve_options, daemon, DAEMON_OPTIONS)},
    {FIELD(serve_options, client_timeout, DURATION_TYPE, ""), .unit = "s", BETWEEN(0.1, 3600),
     DEFAULT(double, DEFAULT_CLIENT_PATIENCE)},
};
static const value_type OPTIONS = {RECORD(serve_options, "serve", OPTION_FIELDS, "")};

static status read_access(invocation *call, server_def *def, error *err) {
    const char *path = flag_value(call, "token-file");
    grant_list grants = {0};
    if (path && tokens_load(path, &grants, &call->memory, err) != STATUS_OK) {
        error_in(err, "--token-file");
        return err->status;
    }
    text_list origins = call->origins;
    for (size_t i = 0; i < origins.count; i++) {
        if (origin_read(origins.items[i], path != NULL, &origins.items[i], &call->memory, err) !=
            STATUS_OK) {
            return MISUSE(call, err, "--allow-origin: %s", err->detail);
        }
    }
    const char *address = flag_value(call, "listen");
    *def = (server_def){address ? address : DEFAULT_LISTEN_ADDRESS, grants.items, grants.count,
                        origins.items, .origin_count = origins.count};
    return STATUS_OK;
}

/* It is read afresh for each file that is sent, so mods can come and go. */
static status read_gamedata(const invocation *call, server_def *def, error *err) {
    def->gamedata = flag_value(call, "gamedata");
    return def->gamedata && access(def->gamedata, R_OK) != 0
               ? error_from_system(err, "open the GameData", def->gamedata)
               : STATUS_OK;
}

static status announce(invocation *call, const char *url, error *err) {
    bool demo = flag_value(call, "demo") != NULL;
    if (demo) {
        client_def store = call->store;
        store.host.webhooks = (webhook_set){0}; /* The service delivers, and not this client. */
        TRY(demo_create(&store, err));
    }
    buffer_append_format(&call->out, "listening on %s\n", url);
    if (demo) {
        demo_suggest(&call->out, url);
    }
    return invocation_flush(call, err);
}

static status serve(invocation *call, host *saves, const void *context, error *err) {
    const server_def *def = context;
    server *running = NULL;
    status result = server_start(saves, def, &running, err);
    if (result != STATUS_OK) {
        call->misused = result == STATUS_INVALID;
        return result;
    }
    delivery *posting = NULL;
    timekeeper *clocks = NULL;
    result = delivery_start(saves, &posting, err);
    if (result == STATUS_OK) {
        result = timekeeper_start(saves, 0, &clocks, err);
    }
    if (result == STATUS_OK) {
        result = announce(call, server_url(running), err);
    }
    if (result == STATUS_OK) {
        LOG(host_log(saves), LOG_INFO, "listening", {"url", .text = server_url(running)},
            {"version", .text = VESSELD_VERSION}, {"tokens", .number = (double)def->grant_count});
        daemon_await_stop(saves);
    }
    timekeeper_stop(clocks);
    server_stop(running);
    delivery_stop(posting);
    return result;
}

static status run(invocation *call, error *err) {
    if (call->store.server) {
        return MISUSE(call, err, "serve takes --listen, and not --server");
    }
    serve_options options;
    server_def def;
    TRY(flags_decode(call, &OPTIONS, &options, err));
    TRY(read_access(call, &def, err));
    TRY(read_gamedata(call, &def, err));
    def.patience = options.client_timeout;
    return daemon_run(call, options.daemon, serve, &def, err);
}

static const flag FLAGS[] = {
    {"listen", "HOST:PORT", "where (" DEFAULT_LISTEN_ADDRESS "); port 0 picks one"},
    {"token-file", "FILE", "lines of TOKEN read|write|admin [SAVE]; needed off loopback"},
    {"allow-origin", "ORIGIN", "let this site's pages use it; repeat it for more"},
    {"client-timeout", "TIME", "how long a slow or silent client is waited for (10s)"},
    {"gamedata", "DIR", "KSP's GameData, for the .sfs and .craft files that are sent"},
    DAEMON_FLAGS,
    {"demo", NULL, "create the save \"demo\" if it is not there"},
    {0},
};

const command SERVE_COMMAND = {
    .name = "serve",
    .operands = "",
    .summary = "Serve the saves over HTTP",
    .flags = FLAGS,
    .details =
        "It prints \"listening on http://HOST:PORT\" when ready, and stops cleanly on SIGTERM\n"
        "or SIGINT. Other commands go on working while it runs.\n",
    .examples = "  vesseld serve --demo\n"
                "  vesseld serve --listen 127.0.0.1:0 --data ./saves\n",
    .run = run,
};
