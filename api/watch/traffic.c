#include "api/watch/traffic.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/watch/metrics.h"
#include "schema/base/number.h"
#include "service/host/tally.h"

#define REQUESTS "vesseld_requests_total"
#define DURATION "vesseld_request_duration_seconds"

enum { LABELS_SIZE = 160 };

/* The last also stands for any other. */
static const int CODES[] = {200, 201, 202, 204, 304, 400, 401, 403, 404,
                            405, 408, 409, 412, 413, 422, 503, 507, 500};
static const double BOUNDS[] = {1e-4, 5e-4, 0.0025, 0.01, 0.05, 0.25, 1, 5, 30, INFINITY};

typedef struct route_traffic {
    const route *row;
    counter by_code[COUNT_OF(CODES)], by_bound[COUNT_OF(BOUNDS)], nanoseconds;
} route_traffic;

struct traffic {
    porter *door;
    size_t count;
    route_traffic routes[]; /* The last has no row. */
};

traffic *traffic_create(porter *door) {
    size_t count = 1;
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            count++;
        }
    }
    traffic *counted = calloc(1, sizeof *counted + count * sizeof(route_traffic));
    if (!counted) {
        return NULL;
    }
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            counted->routes[counted->count++].row = row;
        }
    }
    counted->count = count;
    counted->door = door;
    return counted;
}

void traffic_count(traffic *counted, const route *row, int code, double seconds) {
    route_traffic *own = counted->routes;
    size_t which = 0;
    size_t bound = 0;
    while (own->row && own->row != row) {
        own++;
    }
    while (which + 1 < COUNT_OF(CODES) && CODES[which] != code) {
        which++;
    }
    while (bound + 1 < COUNT_OF(BOUNDS) && seconds > BOUNDS[bound]) {
        bound++;
    }
    counter_add(&own->by_code[which], 1);
    counter_add(&own->by_bound[bound], 1);
    counter_add_seconds(&own->nanoseconds, seconds);
}

static const char *labels_of(const route *row, char labels[LABELS_SIZE]) {
    snprintf(labels, LABELS_SIZE, "method=\"%s\",route=\"%s\"", row ? row->method : "other",
             row ? row->path : "other");
    return labels;
}

static void write_requests(const route_traffic *own, buffer *out) {
    char labels[LABELS_SIZE];
    for (size_t i = 0; i < COUNT_OF(CODES); i++) {
        uint64_t count = own->by_code[i];
        if (count > 0) {
            buffer_append_format(out, REQUESTS "{%s,status=\"%d\"} %" PRIu64 "\n",
                                 labels_of(own->row, labels), CODES[i], count);
        }
    }
}

static void write_durations(const route_traffic *own, buffer *out) {
    char labels[LABELS_SIZE];
    uint64_t count = 0;
    if (own->nanoseconds == 0) {
        return;
    }
    labels_of(own->row, labels);
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++) {
        count += own->by_bound[i];
        buffer_append_format(out, DURATION "_bucket{%s,le=\"%s\"} %" PRIu64 "\n", labels,
                             isinf(BOUNDS[i]) ? "+Inf" : number_format(BOUNDS[i]).text, count);
    }
    metrics_write_sums(out, DURATION, labels, own->nanoseconds, count);
}

void traffic_write(traffic *counted, buffer *out) {
    metrics_write_heading(out, REQUESTS, "counter", "Requests answered.");
    for (size_t i = 0; i < counted->count; i++) {
        write_requests(&counted->routes[i], out);
    }
    metrics_write_heading(out, DURATION, "histogram",
                          "From a request's head to its reply being ready.");
    for (size_t i = 0; i < counted->count; i++) {
        write_durations(&counted->routes[i], out);
    }
    porter_census census = porter_count(counted->door);
    metrics_write_one(out, "vesseld_connections", "Open connections.", census.connections);
    metrics_write_one(out, "vesseld_connections_dropped_total",
                      "Slow or idle connections that were hung up on.", census.dropped);
}
