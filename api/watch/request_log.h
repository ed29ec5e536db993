/* A request's line in the log. It names the route and not the URL, and quotes nothing that a client
 * sent but an id, so that a secret sent in the wrong place does not end up there. */
#ifndef API_WATCH_REQUEST_LOG_H
#define API_WATCH_REQUEST_LOG_H

#include "api/api.h"
#include "service/host/log.h"

void request_log(logger *log, const api_reply *reply, const char *target, const char *client,
                 double seconds);

#endif
