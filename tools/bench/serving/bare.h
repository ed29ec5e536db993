/* The yardstick for the service: civetweb, with a handler that only sends a ready reply. */
#ifndef TOOLS_BENCH_SERVING_BARE_H
#define TOOLS_BENCH_SERVING_BARE_H

#include "schema/base/buffer.h"

/* All zeros is stopped. It must stay where it is while it runs. */
typedef struct bare_server {
    struct mg_context *context;
    int port;
    buffer reply;
} bare_server;

/* Answers every request on a port of 127.0.0.1 with `reply`, headers and all, in one write. Stop it
 * whether or not that succeeds. */
status bare_start(bare_server *own, const char *reply, error *err);
void bare_stop(bare_server *own);

#endif
