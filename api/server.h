/* Serves the API over HTTP. civetweb is used in server.c and nowhere else. */
#ifndef API_SERVER_H
#define API_SERVER_H

#include "service/host/host.h"

#define DEFAULT_LISTEN_ADDRESS "127.0.0.1:7070"

typedef struct server server;

/* Listens on `address`, a loopback HOST:PORT in which port 0 picks one, and tells `saves` the
 * URL. A malformed or other address gives STATUS_INVALID. Its threads inherit the signal mask. */
status server_start(host *saves, const char *address, server **started, error *err);

/* Returns "http://HOST:PORT". */
const char *server_url(const server *running);

/* Lets running requests finish, with advances cut short at a commit, ends the streams, and stops.
 */
void server_stop(server *running);

#endif
