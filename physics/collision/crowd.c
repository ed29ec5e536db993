#include "physics/collision/crowd.h"

#include "physics/collision/geometry.h"

enum { FRAME_SAMPLES = 7, LAST_STEP = (1 << LATTICE_BITS) - 1 };

/* [m] Corners are held within this, so that no span overflows. */
static const double FARTHEST = 1e300;

/* A crowd is loose if its boxes travel further among themselves than this many half sizes, or are
 * under so many lattice steps wide. */
static const double LOOSE_TRAVEL = 2, LOOSE_WIDTH = 256;

typedef struct crowd_frame {
    vec3 origin, travel;
} crowd_frame;

typedef struct corners {
    vec3 low, high;
} corners;

/* Takes the median travel of a sample, so that a stray bullet does not drag the frame along. */
static crowd_frame choose_frame(const swept_box *boxes, const lattice_box *members, size_t count) {
    vec3 sorted[FRAME_SAMPLES];
    for (size_t i = 0; i < FRAME_SAMPLES; i++) {
        vec3 travel = boxes[members[i * count / FRAME_SAMPLES].index].travel;
        for (size_t j = 0; j < i; j++) {
            vec3 least = vec3_lesser(sorted[j], travel);
            travel = vec3_greater(sorted[j], travel);
            sorted[j] = least;
        }
        sorted[i] = travel;
    }
    return (crowd_frame){boxes[members[count / 2].index].centre, sorted[FRAME_SAMPLES / 2]};
}

HOT_INLINE corners swept_corners(const swept_box *box, const crowd_frame *frame) {
    const vec3 most = {FARTHEST, FARTHEST, FARTHEST}, least = vec3_negate(most);
    vec3 start = vec3_subtract(box->centre, frame->origin);
    vec3 travel = vec3_subtract(box->travel, frame->travel), end = vec3_add(start, travel);
    vec3 lengths = vec3_add(vec3_add(vec3_abs(start), vec3_abs(travel)), box->half_size);
    vec3 half_size = vec3_add_scaled(box->half_size, ROUND_OFF, lengths);
    vec3 low = vec3_subtract(vec3_lesser(start, end), half_size);
    vec3 high = vec3_add(vec3_greater(start, end), half_size);
    /* In this order, a NaN from an overflow widens the box. */
    return (corners){vec3_lesser(vec3_greater(low, least), most),
                     vec3_greater(vec3_lesser(high, most), least)};
}

static double steps_per_metre(double low, double high) {
    return LAST_STEP / greater(high - low, 1 / FARTHEST);
}

HOT_INLINE void round_to_lattice(vec3 point, vec3 origin, vec3 scale, uint32_t steps[3]) {
    steps[0] = (uint32_t)((point.x - origin.x) * scale.x);
    steps[1] = (uint32_t)((point.y - origin.y) * scale.y);
    steps[2] = (uint32_t)((point.z - origin.z) * scale.z);
}

crowd_survey crowd_fit(const swept_box *boxes, lattice_box *members, size_t count) {
    crowd_frame frame = choose_frame(boxes, members, count);
    corners all = swept_corners(&boxes[members[0].index], &frame);
    double size = 0, travel = 0;
    for (size_t i = 0; i < count; i++) {
        const swept_box *box = &boxes[members[i].index];
        corners own = swept_corners(box, &frame);
        all = (corners){vec3_lesser(all.low, own.low), vec3_greater(all.high, own.high)};
        size += vec3_sum(box->half_size);
        travel += vec3_sum(vec3_abs(vec3_subtract(box->travel, frame.travel)));
    }
    vec3 scale = {steps_per_metre(all.low.x, all.high.x), steps_per_metre(all.low.y, all.high.y),
                  steps_per_metre(all.low.z, all.high.z)};
    crowd_survey survey = {.close_knit = travel <= LOOSE_TRAVEL * size};
    for (lattice_box *member = members; member < members + count; member++) {
        corners own = swept_corners(&boxes[member->index], &frame);
        round_to_lattice(own.low, all.low, scale, member->low);
        round_to_lattice(own.high, all.low, scale, member->high);
        for (int axis = 0; axis < 3; axis++) {
            double width = member->high[axis] - member->low[axis];
            survey.widths[axis] += width * width;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        survey.widths[axis] = sqrt(survey.widths[axis] / (double)count);
        survey.close_knit &= survey.widths[axis] >= LOOSE_WIDTH;
    }
    return survey;
}
