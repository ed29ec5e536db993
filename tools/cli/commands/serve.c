/* vesseld serve: the REST service, until it is asked to stop. */
#include "api/server.h"
#include "api/webhooks/delivery.h"
#include "service/host/timekeeper.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/signals.h"
#include "tools/cli/demo.h"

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

static status serve(invocation *call, host *saves, error *err) {
    const char *address = flag_value(call, "listen");
    server *running = NULL;
    status result = server_start(saves, address ? address : DEFAULT_LISTEN_ADDRESS, &running, err);
    if (result != STATUS_OK) {
        call->misused = result == STATUS_INVALID;
        return result;
    }
    delivery *posting = NULL;
    timekeeper *clocks = NULL;
    result = delivery_start(saves, &posting, err);
    if (result == STATUS_OK) {
        result = timekeeper_start(saves, &clocks, err);
    }
    if (result == STATUS_OK) {
        result = announce(call, server_url(running), err);
    }
    if (result == STATUS_OK) {
        signals_wait();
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
    signal(SIGPIPE, SIG_IGN);
    signals_hold();
    client link;
    status result = client_open(&call->store, &link, err);
    if (result == STATUS_OK) {
        result = serve(call, link.saves, err);
    }
    client_close(&link);
    return result;
}

static const flag FLAGS[] = {
    {"listen", "HOST:PORT", "a loopback address (" DEFAULT_LISTEN_ADDRESS "); port 0 picks one"},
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
