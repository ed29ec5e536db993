/* What a server has answered, by route and status, and how quickly. The routes are a table and the
 * statuses a list, so no request can add a series. */
#ifndef API_WATCH_TRAFFIC_H
#define API_WATCH_TRAFFIC_H

#include "api/guard/porter.h"
#include "api/route.h"

typedef struct traffic traffic;

/* It reports on `door` too, which must outlive it. Free it with free. Returns null if memory has
 * run out. */
traffic *traffic_create(porter *door);

/* `row` is null for a request that has no route. It takes no lock. */
void traffic_count(traffic *counted, const route *row, int code, double seconds);

/* Appends its series, in Prometheus text. */
void traffic_write(traffic *counted, buffer *out);

#endif
