#include "service/resources/exposure_tumble.h"

#include <float.h>

#include "physics/math/elliptic.h"

/* [rad/s] */
static const double FAST_TUMBLE = 0.02;

/* [rad] A spin that is this near to its angular momentum does not wobble. */
static const double LEAST_WOBBLE = 1e-9;

/* On the ground the turning is what makes day and night, so it is always followed. */
bool tumble_is_fast(const track *path, vec3 spin) {
    return !path_turns_with_body(&path->anchor->path) && vec3_length(spin) > FAST_TUMBLE;
}

/* A principal axis. */
typedef struct principal {
    vec3 direction; /* In design axes. */
    double inverse; /* Of its moment. */
    double share;   /* The component of the angular momentum's unit vector. */
} principal;

static void order_pair(principal *low, principal *high) {
    if (low->inverse > high->inverse) {
        principal kept = *low;
        *low = *high;
        *high = kept;
    }
}

/* Returns the axis's part of twice the energy, for unit momentum, beyond a spin about `base`. */
static double energy_beyond(const principal *axis, const principal *base) {
    return axis->share * axis->share * (axis->inverse - base->inverse);
}

/* In Jacobi's solution the momentum is (a cn, b sn, c dn) along the far, middle and circled axes.
 * Samples are even in time, and those of one quarter of the period are mirrored to the others. */
static void sample_polhode(const principal *far, const principal *middle, const principal *circled,
                           tumble_mean *mean) {
    double energy = energy_beyond(far, circled) + energy_beyond(middle, circled);
    double far_squared = energy / (far->inverse - circled->inverse);
    double middle_squared = energy / (middle->inverse - circled->inverse);
    double circled_squared = fmax(1 - far_squared, DBL_EPSILON);
    double complement = sqrt(fmin(fmax(1 - middle_squared, DBL_EPSILON) / circled_squared, 1));
    double period = 4 * elliptic_argument((elliptic_point){1, 0, complement});
    mean->count = 0;
    for (int i = 0; i < MOST_TUMBLE_SAMPLES / 4; i++) {
        elliptic_point at =
            elliptic_functions(period * (i + 0.5) / MOST_TUMBLE_SAMPLES, complement);
        vec3 one = vec3_scale(sqrt(far_squared) * at.cn, far->direction);
        vec3 other = vec3_scale(sqrt(middle_squared) * at.sn, middle->direction);
        vec3 centre =
            vec3_scale(copysign(sqrt(circled_squared), circled->share) * at.dn, circled->direction);
        for (int side = -1; side <= 1; side += 2) {
            vec3 shifted = vec3_add_scaled(centre, side, one);
            mean->samples[mean->count++] = vec3_add(shifted, other);
            mean->samples[mean->count++] = vec3_subtract(shifted, other);
        }
    }
}

static principal principal_of(quat frame, vec3 unit, double inertia, vec3 momentum) {
    vec3 direction = quat_rotate(frame, unit);
    return (principal){direction, 1 / inertia, vec3_dot(direction, momentum)};
}

static void sample_wobble(const principal_inertia *inertia, vec3 momentum, tumble_mean *mean) {
    principal low = principal_of(inertia->frame, (vec3){1, 0, 0}, inertia->moments.x, momentum);
    principal middle = principal_of(inertia->frame, (vec3){0, 1, 0}, inertia->moments.y, momentum);
    principal high = principal_of(inertia->frame, (vec3){0, 0, 1}, inertia->moments.z, momentum);
    order_pair(&low, &middle);
    order_pair(&middle, &high);
    order_pair(&low, &middle);
    if (energy_beyond(&low, &middle) + energy_beyond(&high, &middle) > 0) {
        sample_polhode(&low, &middle, &high, mean);
    } else {
        sample_polhode(&high, &middle, &low, mean);
    }
}

/* Only a free body wobbles: the other tracks keep their angular velocity, and so do locks. */
void tumble_mean_of(const track *path, const pose *at, vec3 spin, tumble_mean *mean) {
    const anchor_record *anchor = path->anchor;
    bool is_free = anchor->path.type == PATH_CONIC ||
                   (anchor->path.type == PATH_INTEGRATED && anchor->dynamics->locks == 0);
    vec3 momentum = vec3_unit(at->angular_momentum);
    mean->axis = vec3_unit(spin);
    if (is_free && vec3_length(vec3_cross(mean->axis, momentum)) > LEAST_WOBBLE) {
        mean->axis = momentum;
        sample_wobble(&anchor->totals.inertia, quat_unrotate(at->rotation, momentum), mean);
        return;
    }
    mean->count = 1;
    mean->samples[0] = quat_unrotate(at->rotation, mean->axis);
}

/* Returns the mean of max(0, steady + swing × cos) over a turn. */
static double mean_of_turn(double steady, double swing) {
    if (swing <= fabs(steady)) {
        return fmax(steady, 0);
    }
    return (steady * acos(-steady / swing) + sqrt(swing * swing - steady * steady)) / PI;
}

double tumble_mean_cosine(const tumble_mean *mean, vec3 normal, vec3 sunward) {
    double star_along = vec3_dot(sunward, mean->axis);
    double star_across = vec3_length(vec3_cross(sunward, mean->axis));
    double sum = 0;
    for (size_t i = 0; i < mean->count; i++) {
        double along = vec3_dot(normal, mean->samples[i]);
        double across = vec3_length(vec3_cross(normal, mean->samples[i]));
        sum += mean_of_turn(along * star_along, across * star_across);
    }
    return sum / (double)mean->count;
}
