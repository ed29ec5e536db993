/* Listens for HTTP, and hands each request to exchange.c. Only server.c knows of civetweb. */
#ifndef API_SERVER_H
#define API_SERVER_H

#include "service/host/host.h"

/* [s] */
#define DEFAULT_CLIENT_PATIENCE 10

typedef struct server server;

/* What it points to must outlive the server. */
typedef struct server_def {
    const char *address;  /* As address_read takes it. Port 0 picks one. */
    struct grant *grants; /* If there are none, whoever can connect may do anything. */
    size_t grant_count;
    const char **origins; /* Of other sites' pages that may use it, as origin_read gives them. */
    size_t origin_count;
    const char *gamedata; /* The folder that rates the parts of KSP files sent to it, or null. */
    double patience;      /* [s] With a slow or silent client; 0 for the default. */
} server_def;

/* Listens, and tells `saves` the URL. A bad address gives STATUS_INVALID. Its threads inherit the
 * signal mask. */
status server_start(host *saves, const server_def *def, server **started, error *err);

/* Returns "http://HOST:PORT". */
const char *server_url(const server *running);

/* Lets running requests finish, with advances cut short at a commit, ends the streams, and stops.
 */
void server_stop(server *running);

#endif
