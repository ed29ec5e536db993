/* One thread's requests to the service. */
#ifndef TOOLS_SOAK_CALLER_H
#define TOOLS_SOAK_CALLER_H

#include <jansson.h>
#include <stdint.h>

#include "schema/base/buffer.h"

typedef struct caller {
    void *transfer;
    const char *url; /* Of the service. */
    buffer reply;
    json_t *tree; /* Of the reply, once caller_tree has parsed it. */
    uint64_t requests;
} caller;

typedef struct call_def {
    const char *method, *path;
    int status;         /* That it must get. */
    const char *body;   /* With ' for ", or null. */
    const char *key;    /* An Idempotency-Key, or null. */
    const char *header; /* A whole line, or null. */
    long hang_up;       /* [ms] After which to leave a stream, or 0. */
} call_def;

void caller_close(caller *own);
status caller_send(caller *own, call_def def, error *err);

/* Returns the last reply as a tree, which lasts until the next request, or null. */
json_t *caller_tree(caller *own);

#endif
