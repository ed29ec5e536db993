/* The head of an HTTP reply. */
#ifndef API_HEAD_H
#define API_HEAD_H

#include "api/api.h"

typedef struct head_def {
    const char *reason; /* The status in words. */
    const char *origin; /* Of another site's page that may read the reply, or null. */
    bool is_preflight;
    bool closes;
} head_def;

/* Appends the status line, the headers and the blank line. */
void head_write(buffer *out, const api_reply *reply, head_def def);

#endif
