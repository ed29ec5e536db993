/* The slow lane: a thread with a connection of its own, which reads and rigs vessels as they near
 * an observer, so that the fixed step finds them ready. It only saves time. A vessel unpacks at the
 * step that the rules say, and whatever is not ready by then is waited for or read on the spot. */
#ifndef SERVICE_WORLD_PREFETCH_H
#define SERVICE_WORLD_PREFETCH_H

#include "service/vessel/detail.h"

typedef struct prefetcher prefetcher;
typedef struct prefetch prefetch;

/* Returns a lane over the same save as `records`, or null if one cannot be started. */
prefetcher *prefetcher_open(const store *records);

/* Every request must have been taken. Takes null. */
void prefetcher_close(prefetcher *lane);

/* Asks for the vessel as last committed. Returns null if memory has run out. */
prefetch *prefetch_request(prefetcher *lane, const char *id);

/* Ends a request. Returns the detail, waiting if it is being read; or null if it was not yet begun,
 * or could not be read. */
vessel_detail *prefetch_take(prefetch *request);

/* Ends a request without waiting. Takes null. */
void prefetch_cancel(prefetch *request);

#endif
