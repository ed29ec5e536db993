/* The little that the command line needs to know about URLs. */
#ifndef TOOLS_CLI_CLIENT_URL_H
#define TOOLS_CLI_CLIENT_URL_H

#include "schema/base/buffer.h"

typedef enum url_kind {
    URL_UNUSABLE, /* Not http or https, or it has a query or a fragment. */
    URL_LOOPBACK_HTTP,
    URL_LOOPBACK_HTTPS,
    URL_ELSEWHERE
} url_kind;

/* Judges the base URL of a service by its text alone. No name is looked up. */
url_kind url_classify(const char *url);

/* Appends `text`, percent-encoding all but letters, digits, "-._~" and the bytes in `kept`. */
void url_append_encoded(buffer *out, const char *text, const char *kept);

/* Adds `name=value` to the query of `target`. */
void url_add_parameter(buffer *target, const char *name, const char *value);

#endif
