/* One kept connection to a server on this machine. A client this thin adds little to what it
 * times, and so does not flatter a ratio. */
#ifndef TOOLS_BENCH_SERVING_LINE_H
#define TOOLS_BENCH_SERVING_LINE_H

#include <stdbool.h>

#include "schema/base/buffer.h"

/* All zeros is closed. */
typedef struct line {
    int socket;
    bool open;
    buffer sent, received;
} line;

/* Connects to `port` of 127.0.0.1. Close it whether or not that succeeds. */
status line_open(line *own, int port, error *err);
void line_close(line *own);

/* Forgets what was received, and sends a request. `body` may be null. */
status line_send(line *own, const char *method, const char *target, const char *body, error *err);

/* Waits for some bytes, and adds them to `received`. */
status line_receive(line *own, error *err);

/* Tells whether the reply is whole. Any reply but a 2xx fails. */
status line_reply(const line *own, bool *whole, error *err);

/* Waits until the reply is whole. */
status line_await(line *own, error *err);

#endif
