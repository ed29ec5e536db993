#include "service/resources/exposure_span.h"

#include "physics/fields/shadow.h"
#include "service/resources/sunlight.h"

static const double MOST_FLUX_CHANGE = 0.002; /* Of the flux. */
static const double MOST_TURN = 0.1;          /* [rad] */

/* Of what a panel would give square on, since the economy's time. */
static const double MOST_TOTAL_ERROR = 5e-5;

/* A spell with no dusk runs for no more cycles than this, which bounds the cost of its mean. */
static const double MOST_CYCLES = 32;

/* [m] A source is taken as no nearer than this. */
static const double LEAST_DISTANCE = 1;

/* [W/m²] Changes in weaker light from models are measured against this. */
static const double FAINT_FLUX = 0.01 * RATED_FLUX;

/* Rounds towards `from`, so that halving ends even where the time has no digits to spare. */
static double halfway(double from, double to) {
    return fmin(from + (to - from) / 2, nextafter(to, from));
}

/* Where the motion follows the light, each spell is an anchor, and none is cut short. */
static bool moves_the_vessel(const economy_record *economy) {
    bool moves = fabs(economy->mass_rate) > 0;
    for (size_t i = 0; !moves && i < economy->processes.count; i++) {
        moves = !isnan(economy->processes.items[i].share);
    }
    return moves;
}

/* A mean is right only at its spell's end, and a query or a new anchor may come at any time. If the
 * light changes by `change` in `span`, a spell of length L is at worst change × L² / 8 span out. So
 * spells start short, and grow only as fast as keeps that small beside all that has gone before. */
static double ease_in(const economy_record *economy, double time, double span, double change) {
    if (!isfinite(span) || moves_the_vessel(economy)) {
        return span;
    }
    double allowed = MOST_TOTAL_ERROR / change, elapsed = fmax(0, time - economy->time);
    return fmin(span, fmax(2 * allowed * span, sqrt(8 * allowed * elapsed * span)));
}

/* The distance d from the star changes by at most |d'| t + (a + v² / d) t² / 2. An orbit that is
 * too small to change the flux enough is left out, so that its whole day is one spell. */
static double star_span(light_course *course, const panels *array, const body *star,
                        const course_point *from) {
    const body *home = course->path.body;
    state_vector apart = course_body(course, home, star, from->time);
    pace own = {.lasting = INFINITY};
    if (!(2 * course->range.most < MOST_FLUX_CHANGE / 2 * vec3_length(apart.position))) {
        apart = state_vector_add(apart, from->state);
        own = from->most;
    }
    double distance = fmax(vec3_length(apart.position), fmax(star->radius, LEAST_DISTANCE));
    double speed = vec3_length(apart.velocity);
    double receding = fabs(vec3_dot(apart.position, apart.velocity)) / distance;
    double curving = own.acceleration + course_bounds_between(home, star).acceleration +
                     speed * speed / distance;
    double span = shadow_time_to_cover(MOST_FLUX_CHANGE / 2 * distance, receding, curving);
    span = ease_in(array->economy, from->time, span, MOST_FLUX_CHANGE);
    if (array->any_fixed) {
        double turn = MOST_TURN / (array->turning + speed / distance);
        span = fmin(span, ease_in(array->economy, from->time, turn, MOST_TURN));
    }
    return fmin(span, fmin(own.lasting, MOST_CYCLES * course->period));
}

/* The span trusts the spin at its start, which a torque or an attitude hold may soon outgrow. */
double exposure_star_lasts(light_course *course, const panels *array, const body *star,
                           const course_point *from, double until) {
    double end = fmin(from->time + star_span(course, array, star, from), until);
    bool may_quicken = array->any_fixed && !array->averaged && !course->grounded;
    while (may_quicken && end - from->time > SHORTEST_SPELL &&
           panels_turn_by(array, course, end) > 2 * MOST_TURN) {
        end = halfway(from->time, end);
    }
    return end;
}

/* Returns a time in which the vessel moves only a little, as seen from the model's source. */
static double source_span(light_course *course, const model_record *model,
                          const course_point *from) {
    const planets *all = course->path.planets;
    const body *carrier = all->descent[0];
    error ignored;
    if (model->type == MODEL_UNIFORM ||
        (model->body && planets_find(all, model->body, &carrier, &ignored) != STATUS_OK)) {
        return INFINITY;
    }
    const body *home = course->path.body;
    vec3 offset =
        vec3_add(from->state.position, course_body(course, home, carrier, from->time).position);
    double speed = from->most.speed + course_bounds_between(home, carrier).speed;
    if (model->frame == AXES_FIXED) {
        speed += vec3_length(carrier->spin) * vec3_length(offset);
        offset = quat_unrotate(body_rotation(carrier, from->time), offset);
    }
    double distance =
        fmax(vec3_distance(offset, model->position), fmax(model->radius, LEAST_DISTANCE));
    return fmin(MOST_TURN * distance / speed, from->most.lasting);
}

double exposure_models_last(light_course *course, model_list models, const course_point *from,
                            double until) {
    double end = until;
    for (size_t i = 0; i < models.count; i++) {
        end = fmin(end, from->time + source_span(course, &models.items[i], from));
    }
    double flux = exposure_model_flux(course, models, from->time);
    double allowed = MOST_FLUX_CHANGE * fmax(fabs(flux), FAINT_FLUX);
    while (end - from->time > SHORTEST_SPELL &&
           (fabs(exposure_model_flux(course, models, end) - flux) > allowed ||
            fabs(exposure_model_flux(course, models, halfway(from->time, end)) - flux) > allowed)) {
        end = halfway(from->time, end);
    }
    return end;
}
