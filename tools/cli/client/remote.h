/* One request to a service, over HTTP. Transfers are made in remote.c and nowhere else. */
#ifndef TOOLS_CLI_CLIENT_REMOTE_H
#define TOOLS_CLI_CLIENT_REMOTE_H

#include "api/api.h"

/* Sends `request` to the service at `url`, at most once, and fills the reply's status and body.
 * If no reply comes, `*sent` tells whether the service may have had the request. `token` may be
 * null. */
status remote_send(const char *url, const char *token, const api_request *request, api_reply *reply,
                   bool *sent, error *err);

#endif
