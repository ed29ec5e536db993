#include "api/head.h"

#include "api/route.h"
#include "schema/base/number.h"

#define PREFLIGHT_HEADERS                                                                          \
    "Access-Control-Allow-Methods: GET, HEAD, POST, PUT, PATCH, DELETE\r\n"                        \
    "Access-Control-Allow-Headers: Authorization, Cache-Control, Content-Type, Idempotency-Key, "  \
    "If-Match, If-None-Match, Last-Event-ID, Prefer\r\n"                                           \
    "Access-Control-Max-Age: 600\r\n"
#define EXPOSED_HEADERS                                                                            \
    "Access-Control-Expose-Headers: Allow, Content-Disposition, ETag, Idempotent-Replayed, "       \
    "Location, Preference-Applied, Retry-After, WWW-Authenticate\r\n"
#define COMMON_HEADERS "X-Content-Type-Options: nosniff\r\n\r\n"

static void append_header(buffer *out, const char *name, const char *value) {
    if (value && value[0]) {
        buffer_append_text(out, name);
        buffer_append_text(out, ": ");
        buffer_append_text(out, value);
        buffer_append_text(out, "\r\n");
    }
}

/* A stream's body ends when the connection does. X-Accel-Buffering has nginx pass each message on.
 */
void head_write(buffer *out, const api_reply *reply, head_def def) {
    int code = reply->status;
    buffer_append_text(out, "HTTP/1.1 ");
    buffer_append_text(out, number_format(code).text);
    buffer_append_text(out, " ");
    buffer_append_text(out, def.reason);
    buffer_append_text(out, "\r\n");
    if (reply->stream) {
        append_header(out, "X-Accel-Buffering", "no");
    } else if (code != HTTP_NO_CONTENT && code != HTTP_NOT_MODIFIED) {
        append_header(out, "Content-Length", number_format((double)reply->body.length).text);
    }
    append_header(out, "Content-Type", reply->content_type);
    append_header(out, "Content-Disposition", reply->disposition);
    append_header(out, "Location", reply->location);
    append_header(out, "ETag", reply->etag);
    append_header(out, "Content-Security-Policy", reply->policy);
    append_header(out, "Preference-Applied", reply->started_job ? "respond-async" : NULL);
    append_header(out, "Idempotent-Replayed", reply->replayed ? "true" : NULL);
    append_header(out, "Allow", reply->allow);
    append_header(out, "WWW-Authenticate",
                  code == HTTP_UNAUTHORIZED ? "Bearer realm=\"vesseld\"" : NULL);
    append_header(out, "Retry-After", code == HTTP_UNAVAILABLE ? "1" : NULL);
    append_header(out, "Connection", def.closes ? "close" : NULL);
    if (def.origin) {
        append_header(out, "Access-Control-Allow-Origin", def.origin);
        append_header(out, "Vary", "Origin");
        buffer_append_text(out, def.is_preflight ? PREFLIGHT_HEADERS : EXPOSED_HEADERS);
    }
    append_header(out, "Cache-Control", reply->may_cache ? "no-cache" : "no-store");
    buffer_append_text(out, COMMON_HEADERS);
}
