/* Frees the threads that slow and silent clients hold. Whenever a connection waits for its client
 * it has a deadline, which bytes that move put off. The porter hangs up on those that are overdue,
 * and, when threads run short, on the one that is nearest to it. */
#ifndef API_GUARD_PORTER_H
#define API_GUARD_PORTER_H

#include <stdbool.h>
#include <stdint.h>

#include "schema/base/status.h"

/* [bytes/s] A client that keeps up this much is never overdue. */
enum { LEAST_CLIENT_RATE = 1 << 14 };

typedef struct porter porter;

/* One connection. The functions that take one also take null. */
typedef struct seat seat;

typedef enum seat_wait { WAIT_NONE, WAIT_HEAD, WAIT_BODY, WAIT_REPLY } seat_wait;

typedef struct porter_census {
    uint64_t connections, dropped;
} porter_census;

/* There are never more than `seats` connections. `patience` [s] is how far off a deadline starts.
 */
status porter_start(size_t seats, double patience, porter **started, error *err);

/* Brings every deadline, now and later, to within a moment, since the service is stopping. */
void porter_hurry(porter *own);

/* Takes null. Every seat must have been left. */
void porter_stop(porter *own);

porter_census porter_count(porter *own);

/* Seats the connection from that IPv4 address and port, to wait for a request's head. */
seat *porter_admit(porter *own, int own_port, const char *address, int port);

/* Call it before the socket is closed. */
void seat_leave(seat *place);

void seat_await(seat *place, seat_wait what);
void seat_progress(seat *place, size_t bytes);

/* Returns whether the porter has hung up. If a body was awaited, a reply can still be sent. */
bool seat_is_dropped(const seat *place);

#endif
