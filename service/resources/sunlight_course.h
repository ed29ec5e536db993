/* What is sure of how a vessel and the bodies move, from which the light's changes are bounded. */
#ifndef SERVICE_RESOURCES_SUNLIGHT_COURSE_H
#define SERVICE_RESOURCES_SUNLIGHT_COURSE_H

#include "service/motion/track.h"

/* The most that a motion has, for `lasting` seconds. */
typedef struct pace {
    double speed, acceleration;
    double lasting;
} pace;

/* What always holds of one body relative to another. */
typedef struct body_bounds {
    double speed, acceleration;
    double nearest; /* [m] 0 if nothing keeps them apart. */
} body_bounds;

/* A track, with what always holds of it. */
typedef struct light_course {
    track path;
    bool grounded; /* It turns with its body. */
    shell range;   /* From its body's centre; `most` may be INFINITY. */
    double period; /* [s] After which it is back in the same place, or INFINITY. */
    vec3 axis;     /* A unit vector about which it goes round anticlockwise, or zero. */
    int64_t work;  /* So far, in the units of service/world/work.h. */
} light_course;

/* The vessel at one time, relative to its body. */
typedef struct course_point {
    double time;
    state_vector state;
    pace most;
} course_point;

status course_open(const track *path, light_course *course, arena *memory, error *err);

/* Each counts its work. */
course_point course_at(light_course *course, double time);
state_vector course_state(light_course *course, double time);
pose course_pose(light_course *course, double time);
state_vector course_body(light_course *course, const body *planet, const body *origin, double time);

/* Returns how far a spell may run from the point last evaluated. On an integrated track that is to
 * the end of the integrator's step, within which times may be asked in any order at no cost. */
double course_horizon(const light_course *course, const course_point *from);

/* Returns a distance [m] from its body within which the vessel stays from `from` to `until`. */
double course_reach(const light_course *course, const course_point *from, double until);

body_bounds course_bounds_between(const body *a, const body *b);

#endif
