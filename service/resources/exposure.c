#include "service/resources/exposure.h"

#include "physics/fields/light.h"
#include "service/fields/models.h"
#include "service/resources/sunlight.h"

/* Gauss's rule of three points, on [-1, 1]. */
enum { NODE_COUNT = 3 };
#define OUTER_NODE 0.7745966692414834
static const double NODES[NODE_COUNT] = {-OUTER_NODE, 0, OUTER_NODE};
static const double WEIGHTS[NODE_COUNT] = {5.0 / 18, 8.0 / 18, 5.0 / 18};

/* Going round a planet ripples the flux. The rule takes half a circular orbit at a time to 1e-3 of
 * that ripple, and an eccentric one needs more pieces. */
static const double LEAST_PIECES_A_CYCLE = 2, MOST_PIECES_A_CYCLE = 8, MOST_PIECES = 256;

/* A star's light at one node. */
typedef struct ray {
    double strength; /* Flux ÷ RATED_FLUX. */
    vec3 sunward;    /* In design axes if fixed panels are followed, else inertial. */
} ray;

bool panel_is_fixed(const process_record *process) {
    return process->solar && vec3_is_finite(process->normal);
}

void panels_observe(panels *array, light_course *course, double time) {
    if (!array->any_fixed) {
        return;
    }
    pose at = course_pose(course, time);
    vec3 spin = track_spin(&course->path, &at);
    array->rotation = at.rotation;
    array->averaged = tumble_is_fast(&course->path, spin);
    array->turning = array->averaged ? 0 : vec3_length(spin);
    if (array->averaged) {
        tumble_mean_of(&course->path, &at, spin, &array->tumble);
    }
}

double panels_turn_by(const panels *array, light_course *course, double time) {
    quat turn = quat_multiply(course_pose(course, time).rotation, quat_inverse(array->rotation));
    return 2 * atan2(vec3_length((vec3){turn.x, turn.y, turn.z}), fabs(turn.w));
}

static ray ray_at(light_course *course, const panels *array, const body *star, double time) {
    bool followed = array->any_fixed && !array->averaged;
    pose at = followed ? course_pose(course, time) : (pose){.state = course_state(course, time)};
    vec3 towards = vec3_subtract(course_body(course, star, course->path.body, time).position,
                                 at.state.position);
    double flux = light_flux(star->record->luminosity, star->radius, vec3_length(towards));
    vec3 sunward = vec3_unit(towards);
    return (ray){flux / RATED_FLUX, followed ? quat_unrotate(at.rotation, sunward) : sunward};
}

typedef struct parabola {
    double constant, linear, square;
} parabola;

/* Returns the integral from `from` to `to`, between which it keeps its sign, if that is positive.
 */
static double positive_area(parabola curve, double from, double to) {
    double mean = curve.constant + curve.linear * (from + to) / 2 +
                  curve.square * (from * from + from * to + to * to) / 3;
    return fmax(mean, 0) * (to - from);
}

static double within_piece(double place) {
    return fmax(-1, fmin(place, 1));
}

/* Returns the mean of the positive part of the parabola through the nodes. Where it keeps its sign
 * this is Gauss's rule, and where a panel turns edge on it is cut at the kink. */
static double positive_mean(const double values[NODE_COUNT]) {
    parabola curve = {values[1], (values[2] - values[0]) / (2 * OUTER_NODE),
                      (values[0] - 2 * values[1] + values[2]) / (2 * OUTER_NODE * OUTER_NODE)};
    double discriminant = curve.linear * curve.linear - 4 * curve.square * curve.constant;
    if (!(discriminant > 0)) {
        return positive_area(curve, -1, 1) / 2;
    }
    double pivot = -(curve.linear + copysign(sqrt(discriminant), curve.linear)) / 2;
    double one = within_piece(curve.constant / pivot);
    double other = curve.square == 0 ? 1 : within_piece(pivot / curve.square);
    double first = fmin(one, other);
    double second = fmax(one, other);
    return (positive_area(curve, -1, first) + positive_area(curve, first, second) +
            positive_area(curve, second, 1)) /
           2;
}

static double mean_on_panel(const panels *array, const process_record *panel,
                            const ray rays[NODE_COUNT]) {
    bool fixed = panel_is_fixed(panel);
    if (fixed && !array->averaged) {
        double values[NODE_COUNT];
        for (size_t i = 0; i < NODE_COUNT; i++) {
            values[i] = rays[i].strength * vec3_dot(panel->normal, rays[i].sunward);
        }
        return positive_mean(values);
    }
    double sum = 0;
    for (size_t i = 0; i < NODE_COUNT; i++) {
        double cosine =
            fixed ? tumble_mean_cosine(&array->tumble, panel->normal, rays[i].sunward) : 1;
        sum += WEIGHTS[i] * rays[i].strength * cosine;
    }
    return sum;
}

static int piece_count(const light_course *course, double duration) {
    if (!isfinite(course->period) || !(course->range.least > 0)) {
        return 1;
    }
    double a_cycle =
        fmin(LEAST_PIECES_A_CYCLE * course->range.most / course->range.least, MOST_PIECES_A_CYCLE);
    return (int)fmax(fmin(ceil(a_cycle * duration / course->period), MOST_PIECES), 1);
}

void exposure_add_star(light_course *course, const panels *array, const body *star, double start,
                       double end, double *exposures) {
    process_list processes = array->economy->processes;
    int pieces = piece_count(course, end - start);
    double half = (end - start) / (2 * pieces);
    for (int piece = 0; piece < pieces; piece++) {
        ray rays[NODE_COUNT];
        for (size_t i = 0; i < NODE_COUNT; i++) {
            rays[i] = ray_at(course, array, star, start + half * (2 * piece + 1 + NODES[i]));
        }
        for (size_t i = 0; i < processes.count; i++) {
            if (processes.items[i].solar) {
                exposures[i] += mean_on_panel(array, &processes.items[i], rays) / pieces;
            }
        }
    }
}

double exposure_model_flux(light_course *course, model_list models, double time) {
    const track *path = &course->path;
    course->work += (int64_t)models.count;
    return models_scalar(path->planets, models, path->body, course_state(course, time).position,
                         time);
}

void exposure_add_models(light_course *course, const panels *array, double start, double end,
                         double *exposures) {
    const economy_record *economy = array->economy;
    double mean = 0;
    for (size_t i = 0; i < NODE_COUNT; i++) {
        double time = start + (end - start) / 2 * (1 + NODES[i]);
        mean += WEIGHTS[i] * exposure_model_flux(course, economy->light_models, time);
    }
    for (size_t i = 0; i < economy->processes.count; i++) {
        if (economy->processes.items[i].solar) {
            exposures[i] += mean / RATED_FLUX;
        }
    }
}
