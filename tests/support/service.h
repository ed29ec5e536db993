/* A real `vesseld serve` on a port of 127.0.0.1 that it picks, and requests to it by libcurl. */
#ifndef TESTS_SUPPORT_SERVICE_H
#define TESTS_SUPPORT_SERVICE_H

#include "tests/support/process.h"

/* Sends `body` (or null), checks the status, and gives the reply's tree. */
#define service_expect(running, code, method, path, body)                                          \
    service_check(running, code, method, path, body, __FILE__, __LINE__)

typedef struct service {
    process process;
    const char *url; /* "http://127.0.0.1:PORT"; a restart changes the port. */
    int port;
    const char *const *words;
} service;

/* Its text and tree belong to the workspace. */
typedef struct http_reply {
    int status;
    const char *headers; /* Every line, as it came. */
    const char *text;
    json_t *json; /* Null if the body is not JSON. */
} http_reply;

/* Serves the workspace's data folder, and returns once it listens. `flags` is null, or WORDS. */
service service_start(workspace *space, const char *const *flags);

/* Sends SIGTERM, and checks that it exits with 0, which a sanitizer's report would prevent. */
void service_stop(service *running);

/* Sends SIGKILL. */
void service_kill(service *running);

/* Starts it again with the same flags, after a stop or a kill. */
void service_restart(service *running);

/* Sends `path` exactly as it is. `body` may be null, and so may `headers`, which are WORDS. */
http_reply service_send(const service *running, const char *method, const char *path,
                        const char *body, size_t length, const char *const *headers);

/* The same, with a body of text or null, and no further headers. */
http_reply service_request(const service *running, const char *method, const char *path,
                           const char *body);

json_t *service_check(const service *running, int code, const char *method, const char *path,
                      const char *body, const char *file, int line);

/* Returns the value of a header, named in any letter case, or null. */
const char *reply_header(workspace *space, http_reply reply, const char *name);

#endif
