/* Requests made in a child process, as from the network, under the caps of caps.h. Going past any
 * of those kills the child, and so fails the test.
 *
 * A body is a pattern as in json.h. In it, <3|x> stands for x,x,x and <3:x> for xxx. In each x, and
 * in the path and body of a request that is repeated, # counts from 0 and @ from 1. */
#ifndef TESTS_SUPPORT_CONFINED_H
#define TESTS_SUPPORT_CONFINED_H

#include "tests/support/caps.h"
#include "tests/support/database.h"
#include "tests/support/fixtures.h"

#define SAVE "/v1/saves/s"

enum { MOST_REQUESTS = 10 };

typedef struct confined_request {
    const char *method, *path, *body;
    const char *key;   /* Its Idempotency-Key, or null. */
    const char *reply; /* Part of it, or null. */
    int status;        /* 0 for any success. */
    int times;         /* 0 for once. */
    size_t padding;    /* Zero bytes after the body. */
    bool as_job;
    bool spends_all_work; /* It has WORK_SECONDS_CAP, and not SECONDS_CAP. */
} confined_request;

typedef struct confined_case {
    const char *name;
    confined_request requests[MOST_REQUESTS]; /* Up to one with no method. */
} confined_case;

/* Runs every case in a place of its own, and then fails if any did. */
void assert_confined(workspace *space, const confined_case *cases, size_t count);

/* The words that cases are written in. */
#define SEND(verb, route, text) .method = (verb), .path = (route), .body = (text)
#define NEW_SAVE(members)                                                                          \
    { SEND("POST", "/v1/saves", "{'id': 's', " members "}") }
#define IN_VOID NEW_SAVE("'system': 'void'")
#define AT_ORIGIN "'state': {'body': 'Void', 'position': [0, 0, 0], 'velocity': [0, 0, 0]}"
#define LAUNCH(members) "{'id': 'v', 'design': " PROBE ", " members "}"
#define VESSEL SAVE "/vessels/v"
#define REFUSED(verb, route, text, words)                                                          \
    { SEND(verb, route, text), .status = 422, .reply = (words) }
#define TOO_LARGE(verb, route, text, words, zeros)                                                 \
    { SEND(verb, route, text), .status = 413, .reply = (words), .padding = (zeros) }

#endif
