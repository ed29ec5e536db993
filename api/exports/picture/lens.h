/* Where some arcs fall on the page: seen square-on to the plane that they lie nearest,
 * at one scale in both directions. */
#ifndef API_EXPORTS_PICTURE_LENS_H
#define API_EXPORTS_PICTURE_LENS_H

#include "service/save/chart.h"

/* In pixels, with y downwards. */
typedef struct spot {
    double x, y;
} spot;

typedef struct box {
    double left, top, width, height;
} box;

typedef struct lens {
    const arc *first, *last;
    bool is_close_up; /* It is centred on the arcs' home, in inertial axes. */
    view_frame frame;
    box area;
    vec3 right, up;
    spot origin;
    double scale; /* [px/m] */
} lens;

/* Returns the lens that fits the arcs from `first` to `last` into `area`. */
lens lens_fit(const arc *first, const arc *last, bool is_close_up, box area);

/* Returns the point's state relative to the lens's origin. */
state_vector lens_state(const lens *view, const waypoint *point);

spot lens_project(const lens *view, vec3 position);

/* Returns where the vessel is at `time`, or was last before it. */
spot lens_follow(const lens *view, double time);

/* Returns whether a straight line from `point` to the next is near the truth. */
bool lens_joins(const lens *view, const waypoint *point);

bool boxes_overlap(box a, box b);
box box_around(spot centre, double radius);

static inline double spot_distance(spot a, spot b) {
    return hypot(a.x - b.x, a.y - b.y);
}

#endif
