/* What a client asks of the event stream, and the messages in it that are not events. */
#ifndef SCHEMA_RECORDS_STREAM_H
#define SCHEMA_RECORDS_STREAM_H

#include "schema/records/view.h"

enum { MOST_FRAME_VESSELS = 256 };

typedef struct stream_query {
    int64_t after;
    const char *vessel;
    event_kind type;
    const char *near;
    double range;
    double rate; /* 0 without `near`. */
    bool follow;
} stream_query;

typedef struct frame_island {
    const char *id;
    vec3 center_of_mass;
    rigid_motion motion;
} frame_island;

typedef struct frame_vessel {
    const char *id;
    double distance;
    simulation_state simulation;
    rigid_motion motion;
    LIST_OF(frame_island) islands;
} frame_vessel;

typedef struct frame_view {
    double time;
    const char *utc;
    const char *near, *body;
    LIST_OF(frame_vessel) vessels;
    int64_t omitted;
} frame_view;

typedef enum stream_ending {
    ENDING_NONE,
    ENDING_DELETED,
    ENDING_REPLACED,
    ENDING_SHUTDOWN,
    ENDING_FAILED
} stream_ending;

typedef struct stream_end {
    stream_ending reason;
    const char *detail;
} stream_end;

extern const value_type STREAM_QUERY, FRAME_VIEW, STREAM_END;

#endif
