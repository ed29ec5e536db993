/* Follows the running clocks of a host's saves, live. Each tick is an ordinary catch-up, so it
 * agrees with cron, and a service that was down makes up the gap as it starts. */
#ifndef SERVICE_HOST_TIMEKEEPER_H
#define SERVICE_HOST_TIMEKEEPER_H

#include "service/host/host.h"

typedef struct timekeeper timekeeper;

/* Ticks that many saves at once, or with 0 a few. A save whose tick fails is named in the log and
 * tried again, and in PostgreSQL is parked if it keeps failing. */
status timekeeper_start(host *saves, size_t threads, timekeeper **started, error *err);

/* Returns once the ticks in hand have committed. Takes null. */
void timekeeper_stop(timekeeper *keeper);

#endif
