#include "physics/fields/shadow.h"

shadow_place shadow_locate(state_vector star, state_vector point) {
    double inverse = 1 / vec3_length(star.position);
    vec3 sunward = vec3_scale(inverse, star.position);
    vec3 turning = vec3_scale(inverse, vec3_cross(sunward, star.velocity));
    vec3 velocity = vec3_subtract(point.velocity, vec3_cross(turning, point.position));
    double along = vec3_dot(point.position, sunward);
    double along_rate = vec3_dot(velocity, sunward);
    return (shadow_place){sunward, along, along_rate,
                          vec3_add_scaled(point.position, -along, sunward),
                          vec3_add_scaled(velocity, -along_rate, sunward)};
}

double shadow_time_to_cover(double distance, double speed, double acceleration) {
    if (speed <= 0 && acceleration == 0) {
        return INFINITY;
    }
    double root = sqrt(speed * speed + 2 * acceleration * distance);
    return speed > 0 ? 2 * distance / (speed + root) : (root - speed) / acceleration;
}

static shadow_gap gap_closing(bool shaded, double distance, double closing, double acceleration) {
    return (shadow_gap){shaded, distance, closing,
                        shadow_time_to_cover(distance, closing, acceleration)};
}

/* A shadow is convex, so along a straight line the distance d from it is at least d + d' t. */
static shadow_gap gap_outside(const shadow_place *at, double beside, double outward,
                              double acceleration) {
    if (at->along < 0) {
        return gap_closing(false, beside, -outward, acceleration);
    }
    if (beside <= 0) {
        return gap_closing(false, at->along, -at->along_rate, acceleration);
    }
    double distance = sqrt(beside * beside + at->along * at->along);
    double parting = (beside * outward + at->along * at->along_rate) / distance;
    return gap_closing(false, distance, -parting, acceleration);
}

/* Along a straight line the distance d from the axis is at most d + v t, and at most
 * d + d' t + v² t² / 2d. */
shadow_gap shadow_gap_of(const shadow_place *at, double radius, double acceleration) {
    double aside = vec3_length(at->aside);
    double outward = aside > 0 ? vec3_dot(at->aside, at->aside_rate) / aside : 0;
    if (!(at->along < 0 && aside < radius)) {
        return gap_outside(at, aside - radius, outward, acceleration);
    }
    double speed = vec3_length(at->aside_rate);
    shadow_gap side = {true, radius - aside, outward,
                       shadow_time_to_cover(radius - aside, speed, acceleration)};
    if (aside > 0) {
        double curving = acceleration + speed * speed / aside;
        side.safe = fmax(side.safe, shadow_time_to_cover(side.distance, outward, curving));
    }
    shadow_gap front = gap_closing(true, -at->along, at->along_rate, acceleration);
    return front.safe < side.safe ? front : side;
}

shadow_gap shadow_gap_on_sphere(const shadow_place *at, double dip, double acceleration) {
    double height = at->along + dip;
    return height < 0 ? gap_closing(true, -height, at->along_rate, acceleration)
                      : gap_closing(false, height, -at->along_rate, acceleration);
}
