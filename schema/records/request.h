/* What clients ask for, in bodies and in query strings, and the replies that are not records of a
 * save. */
#ifndef SCHEMA_RECORDS_REQUEST_H
#define SCHEMA_RECORDS_REQUEST_H

#include "schema/records/view.h"

typedef struct observer_request {
    double lease;
} observer_request;

typedef struct page_query {
    int64_t limit;
    const char *cursor;
} page_query;

/* Part of a list. `next` is the cursor of the part that follows, or null. */
typedef struct page {
    void *items;
    size_t count;
    const char *next;
} page;

/* How a state is to be expressed. */
typedef struct frame_query {
    frame_kind frame;
    const char *body;
} frame_query;

typedef struct state_query {
    moment time;
    frame_query frame;
} state_query;

typedef struct states_query {
    state_query state;
    page_query page;
} states_query;

typedef struct body_query {
    moment time;
    const char *body;
} body_query;

typedef enum trajectory_format {
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_OEM,
    FORMAT_CZML,
    FORMAT_SVG
} trajectory_format;

typedef struct trajectory_query {
    moment from, to;
    int64_t samples;
    double step;
    frame_query frame;
    const char *fields;
    trajectory_format format;
} trajectory_query;

typedef struct span_query {
    moment from, to;
    page_query page;
} span_query;

typedef struct approaches_query {
    const char *target;
    span_query span;
} approaches_query;

typedef struct events_query {
    int64_t after;
    const char *vessel;
    event_kind type;
    page_query page;
} events_query;

typedef struct import_query {
    bool replace;
} import_query;

typedef struct import_reply {
    const char *id;
    double time;
    int64_t vessels, parts, designs, events;
} import_reply;

typedef struct health_reply {
    const char *status, *version;
} health_reply;

typedef struct problem_record {
    int64_t status;
    const char *title, *detail, *code, *pointer;
    int64_t line, column;
} problem_record;

extern const value_type OBSERVER_REQUEST, PAGE_QUERY, STATE_QUERY, STATES_QUERY, BODY_QUERY,
    TRAJECTORY_QUERY, SPAN_QUERY, APPROACHES_QUERY, EVENTS_QUERY, IMPORT_QUERY, IMPORT_REPLY,
    HEALTH_REPLY, PROBLEM_RECORD;

#endif
