/* Bare connections on 127.0.0.1: a stream's client, and a webhook's receiver. Neither has a thread,
 * so each reads or answers only when the test says, and is slow or silent otherwise. */
#ifndef TESTS_SUPPORT_WIRE_H
#define TESTS_SUPPORT_WIRE_H

#include "tests/support/service.h"

typedef struct wire {
    workspace *space;
    int socket;
} wire;

/* Connects to a port of the test's own. */
wire wire_connect(workspace *space, int port);

void wire_send(wire line, const char *text);

/* Returns the text up to and with the next `mark`, or null if the other side closes first. It fails
 * the test after a minute. */
const char *wire_read_through(wire line, const char *mark);

/* Sends a GET with further header lines, and gives the reply's head. */
wire wire_get(const service *running, const char *path, const char *headers, http_reply *head);

typedef struct message {
    const char *id, *event; /* Null if it has none. */
    json_t *data;
} message;

/* Returns the next server-sent message that has data, or all nulls at the stream's end. */
message wire_read_message(wire line);

typedef struct receiver {
    workspace *space;
    int socket, port;
    const char *url; /* With a token in its query, which must get nowhere else. */
} receiver;

#define RECEIVER_TOKEN "t0ps3cret"

/* Takes a port, which refuses connections until receiver_listen. */
receiver receiver_make(workspace *space);
void receiver_listen(receiver mock);

/* Returns whether a connection is waiting. */
bool receiver_is_called(receiver mock);

/* Waits for a request, and gives its head and body. */
wire receiver_accept(receiver mock, http_reply *request);

/* Does that, answers with that status and further header lines, and hangs up. */
http_reply receiver_answer(receiver mock, int code, const char *headers);

#endif
