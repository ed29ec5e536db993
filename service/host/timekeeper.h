/* Follows every running clock in a host's folder, live. Each tick is an ordinary catch-up, so it
 * agrees with cron, and a service that was down makes up the gap as it starts. */
#ifndef SERVICE_HOST_TIMEKEEPER_H
#define SERVICE_HOST_TIMEKEEPER_H

#include "service/host/host.h"

typedef struct timekeeper timekeeper;

/* A save whose tick fails is named on standard error, once, and tried again from time to time. */
status timekeeper_start(host *saves, timekeeper **started, error *err);

/* Returns once the ticks in hand have committed. Takes null. */
void timekeeper_stop(timekeeper *keeper);

#endif
