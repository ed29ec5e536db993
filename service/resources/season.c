#include "service/resources/season.h"

/* [rad] The most that the star moves in a season, or a vessel's attitude drifts. */
static const double MOST_DRIFT = 5 * PI / 180;

/* Of the angle by which the star must move to end all nights, or all days. Their length goes as the
 * square root of what is left, so it is far from smooth towards the end. */
static const double SMOOTH_SHARE = 1.0 / 3;

/* A moon's month ripples its flux. If that is by more than this share of it, a season is no longer
 * than this share of the month. */
static const double LEAST_RIPPLE = 1e-4, MONTH_SHARE = 0.25;

/* A cycle, as it lies at a dusk. */
typedef struct cycle {
    double noon;  /* [s] Before the dusk. */
    double depth; /* [rad] The star can move this far before noon is dark or midnight is lit. */
} cycle;

bool season_is_possible(const light_course *course, shadow_list shadows) {
    const body *home = course->path.body;
    return shadows.count > 0 && shadows.items[0].caster == home && isfinite(course->period) &&
           (course->grounded || course->range.least > home->radius);
}

static double mean_anomaly(double eccentricity, double true_anomaly) {
    double ratio = eccentricity / (1 + sqrt(1 - eccentricity * eccentricity));
    double eccentric =
        true_anomaly - 2 * atan2(ratio * sin(true_anomaly), 1 + ratio * cos(true_anomaly));
    return eccentric - eccentricity * sin(eccentric);
}

static double latitude_of(vec3 direction, vec3 axis) {
    return atan2(vec3_dot(direction, axis), vec3_length(vec3_cross(direction, axis)));
}

/* Returns the angle from the shadow's axis within which a place at `distance` is shaded. */
static double shadow_angle(const light_course *course, double distance) {
    return asin(fmin(course->path.body->radius / distance, 1));
}

static cycle day_on_ground(const light_course *course, vec3 position, double declination,
                           double hour) {
    double latitude = latitude_of(position, course->axis);
    double angle = shadow_angle(course, course->range.most);
    return (cycle){hour / TAU * course->period, fmin(angle - fabs(latitude + declination),
                                                     PI - angle - fabs(latitude - declination))};
}

static cycle day_in_orbit(const light_course *course, state_vector state, double declination,
                          double hour) {
    double gm = course->path.body->gm;
    double radius = vec3_length(state.position);
    double momentum = vec3_length(vec3_cross(state.position, state.velocity));
    double latus = momentum * momentum / gm;
    double along = latus / radius - 1;
    double across = momentum * vec3_dot(state.position, state.velocity) / (gm * radius);
    double eccentricity = hypot(along, across);
    double anomaly = atan2(across, along);
    double swept = mean_anomaly(eccentricity, anomaly) - mean_anomaly(eccentricity, anomaly - hour);
    double midnight = latus / (1 - eccentricity * cos(anomaly - hour));
    return (cycle){swept / TAU * course->period,
                   shadow_angle(course, midnight) - fabs(declination)};
}

static cycle cycle_at(light_course *course, const body *star, double dusk) {
    state_vector state = course_state(course, dusk);
    vec3 sunward = course_body(course, star, course->path.body, dusk).position;
    vec3 evening = vec3_cross(course->axis, sunward);
    double hour = atan2(vec3_dot(state.position, evening),
                        vec3_dot(state.position, vec3_cross(evening, course->axis)));
    hour += hour < 0 ? TAU : 0;
    double declination = latitude_of(sunward, course->axis);
    return course->grounded ? day_on_ground(course, state.position, declination, hour)
                            : day_in_orbit(course, state, declination, hour);
}

static double dusk_after_noon(light_course *course, shadow *own, double noon) {
    course_point from = course_at(course, noon);
    shadow_edge edge = shadow_next_edge(course, own, &from, noon + course->period);
    return edge.shaded || isinf(edge.time) ? NAN : edge.time;
}

double season_later_dusk(light_course *course, shadow_list shadows, double dusk, int64_t cycles) {
    if (cycles == 0) {
        return dusk;
    }
    shadow *own = &shadows.items[0];
    double noon = dusk - cycle_at(course, own->star, dusk).noon + (double)cycles * course->period;
    return isfinite(noon) ? dusk_after_noon(course, own, noon) : NAN;
}

/* Returns the angle [rad] by which fixed panels fail to come back to their attitude in a cycle. */
static double attitude_drift(light_course *course, panels *array, double dusk) {
    panels_observe(array, course, dusk);
    bool followed = array->any_fixed && !array->averaged;
    return followed ? panels_turn_by(array, course, dusk + course->period) : 0;
}

static double month_span(const body *home, const body *star, double distance) {
    const body *common = body_common_ancestor(home, star);
    double span = INFINITY;
    for (const body *moon = home; moon != common; moon = moon->parent) {
        if (2 * moon->range.most > LEAST_RIPPLE * distance) {
            span = fmin(span, MONTH_SHARE * conic_period(&moon->orbit));
        }
    }
    return span;
}

/* Returns for how long [s] the star surely moves less than `angle`, and its flux is smooth. */
static double star_span(light_course *course, const body *star, double dusk, double angle) {
    const body *home = course->path.body;
    body_bounds bounds = course_bounds_between(star, home);
    double distance = vec3_length(course_body(course, star, home, dusk).position);
    double nearest = fmax(bounds.nearest, distance / (1 + angle));
    return fmin(angle * nearest / bounds.speed, month_span(home, star, distance));
}

light_season season_from(light_course *course, panels *array, shadow_list shadows, double dusk) {
    shadow *own = &shadows.items[0];
    double drift = attitude_drift(course, array, dusk);
    cycle first = cycle_at(course, own->star, dusk);
    if (!(drift < MOST_DRIFT && first.depth > 0)) {
        return (light_season){0, dusk};
    }
    double next = dusk_after_noon(course, own, dusk - first.noon + course->period);
    if (!(next > dusk)) {
        return (light_season){0, dusk};
    }
    double span = star_span(course, own->star, dusk, fmin(MOST_DRIFT, SMOOTH_SHARE * first.depth));
    double end = dusk + fmin(span, course->period * MOST_DRIFT / drift);
    for (size_t i = 1; i < shadows.count; i++) {
        end = shadow_first_threat(course, &shadows.items[i], dusk, end);
    }
    return (light_season){next - dusk, end};
}
