/* The mean light on a fixed panel of a vessel that tumbles too fast to follow. It turns evenly
 * about one inertial axis, while that axis wanders round a closed curve in its design axes. */
#ifndef SERVICE_RESOURCES_EXPOSURE_TUMBLE_H
#define SERVICE_RESOURCES_EXPOSURE_TUMBLE_H

#include "service/motion/track.h"

enum { MOST_TUMBLE_SAMPLES = 24 };

typedef struct tumble_mean {
    vec3 axis; /* In inertial axes. */
    size_t count;
    vec3 samples[MOST_TUMBLE_SAMPLES]; /* Of the axis in design axes, evenly in time. */
} tumble_mean;

/* Returns whether a vessel on the track that has `spin` [rad/s] is averaged, and not followed. */
bool tumble_is_fast(const track *path, vec3 spin);

void tumble_mean_of(const track *path, const pose *at, vec3 spin, tumble_mean *mean);

/* Returns the mean of max(0, cos) between `normal`, in design axes, and `sunward`, in inertial
 * axes. Both are unit vectors. */
double tumble_mean_cosine(const tumble_mean *mean, vec3 normal, vec3 sunward);

#endif
