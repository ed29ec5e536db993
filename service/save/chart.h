/* A trajectory as other programs need it: cut into smooth arcs, each with a point at both of its
 * ends, so that nothing is interpolated across a burn or a change of body. */
#ifndef SERVICE_SAVE_CHART_H
#define SERVICE_SAVE_CHART_H

#include "service/world/state.h"

/* The degree of polynomial that each arc of a broken path has points enough for. */
enum { CHART_DEGREE = 5 };

typedef enum chart_kind {
    CHART_SAMPLES, /* No arcs. */
    CHART_PATCHED, /* At the samples' times, each arc about its own body. */
    CHART_CENTRED, /* The same, about one body. */
    CHART_DRAWN    /* About one body, with points as close as the path's bends need. */
} chart_kind;

typedef struct waypoint {
    double time;
    state_vector seen; /* Relative to the arc's origin, in the chart's axes. */
    state_vector own;  /* Relative to its home, in inertial axes. */
} waypoint;

typedef struct arc {
    const body *home;         /* Whose sphere it is in. */
    view_frame frame;         /* Its origin is never null. */
    LIST_OF(waypoint) points; /* At least one, at rising times. */
} arc;

typedef struct chart {
    trajectory_view path;
    const char *name; /* The vessel's, or its id. */
    const planets *planets;
    timeline clock;
    bool is_real;      /* It is in `sol`, whose bodies and axes other programs know. */
    LIST_OF(arc) arcs; /* In order. They meet, except where the vessel had no place. */
} chart;

/* Unless the query names a body, the one body is the nearest that all the path lies under. Refuses
 * to make arcs of a vessel that has no place at any time in the span. */
status chart_make(world *live, const char *id, const trajectory_query *query, chart_kind kind,
                  chart *made, arena *memory, error *err);

/* Returns whether any arc is in the sphere of `planet`. */
bool chart_visits(const chart *plot, const body *planet);

/* Returns the state of `planet` in `frame`, whose origin is not null. */
state_vector chart_place_body(view_frame frame, const body *planet, double time);

static inline const waypoint *arc_first(const arc *stretch) {
    return stretch->points.items;
}

static inline const waypoint *arc_last(const arc *stretch) {
    return &stretch->points.items[stretch->points.count - 1];
}

/* Returns the degree of polynomial to interpolate the arc with. */
static inline size_t arc_degree(const arc *stretch) {
    size_t most = stretch->points.count > 1 ? stretch->points.count - 1 : 1;
    return most < CHART_DEGREE ? most : CHART_DEGREE;
}

#endif
