/* Where a service listens. */
#ifndef API_GUARD_ADDRESS_H
#define API_GUARD_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

#include "schema/base/status.h"

#define DEFAULT_LISTEN_ADDRESS "127.0.0.1:7070"

typedef struct listen_address {
    char name[INET_ADDRSTRLEN];
    char local_name[INET_ADDRSTRLEN]; /* By which this machine's own commands reach it. */
    int port;
} listen_address;

/* Reads HOST:PORT, in which HOST is localhost or an IPv4 address. Without tokens it must be a
 * loopback one. A failure is STATUS_INVALID. */
status address_read(const char *text, bool has_tokens, listen_address *address, error *err);

#endif
