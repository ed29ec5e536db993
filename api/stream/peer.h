/* The socket of a stream's client. The HTTP library cannot tell that a client has gone, and lets
 * the kernel queue megabytes of stale frames, so a stream does its own writing. The library still
 * owns the socket, and closes it. */
#ifndef API_STREAM_PEER_H
#define API_STREAM_PEER_H

#include "api/stream/stream.h"

/* [s] For which a client may take nothing before it is dropped. */
#define PEER_PATIENCE 30.0

/* Finds this process's socket on `own_port` that is connected to the IPv4 address and port given,
 * since the library does not show it. Returns -1 if there is none, as once the client has reset it.
 * After a reset it may be another connection's, so trust it only if the caller's own still works.
 */
int peer_find(int own_port, const char *address, int port);

/* Sends `out`, and then the stream, until it ends, or the client hangs up or takes nothing for
 * `patience` [s]. */
void peer_serve(int peer, stream *source, buffer *out, double patience);

#endif
