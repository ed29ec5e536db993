/* Carries a request to whoever can answer it: the router in this process, the service that holds
 * the save, or the one that --server names. A subcommand never knows which. */
#ifndef TOOLS_CLI_CLIENT_CLIENT_H
#define TOOLS_CLI_CLIENT_CLIENT_H

#include <jansson.h>

#include "api/api.h"

typedef struct client_def {
    const char *server; /* If not null, every request goes there and `host` is not used. */
    const char *token;  /* For whichever service is asked, or null. */
    host_def host;
} client_def;

typedef struct client {
    const char *server, *token;
    host *saves;
    struct visits *visited; /* Null unless there are webhooks. */
    bool interruptible;     /* SIGINT and SIGTERM stop a local advance, and not the process. */
    bool wrote;             /* A request that changes something has succeeded. */
    api_reply reply;        /* The last one. */
    json_t *tree;
} client;

/* `link` must be closed even if this fails. */
status client_open(const client_def *def, client *link, error *err);

/* Delivers, within a bound, what the saves that were used owe to the webhooks. */
void client_close(client *link);

/* Sends a request, whose `body` may be null, and keeps the reply in `link->reply`. A reply that is
 * not 2xx becomes the error, with its pointer or line; a 503 gives STATUS_BUSY. A request that may
 * have been carried out is never sent again. */
status client_send(client *link, const char *method, const char *target, const buffer *body,
                   error *err);

/* Parses the last reply. The tree lasts until the next request. */
status client_tree(client *link, json_t **tree, error *err);

#endif
