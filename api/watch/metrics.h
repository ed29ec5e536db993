/* The service's metrics, in the Prometheus text format. No label holds anything that a client
 * chose. */
#ifndef API_WATCH_METRICS_H
#define API_WATCH_METRICS_H

#include <stdint.h>

#include "api/api.h"

#define METRICS_MEDIA_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* Appends them all. Those of a server are there only if `request` came through one. */
void metrics_write(host *saves, const api_request *request, buffer *out);

void metrics_write_heading(buffer *out, const char *name, const char *type, const char *help);

/* Writes a metric with no labels: a counter if its name ends in _total, or else a gauge. */
void metrics_write_one(buffer *out, const char *name, const char *help, uint64_t value);

/* Writes the _sum [s] and _count of a summary or histogram. `labels` may be empty. */
void metrics_write_sums(buffer *out, const char *name, const char *labels, uint64_t nanoseconds,
                        uint64_t count);

#endif
