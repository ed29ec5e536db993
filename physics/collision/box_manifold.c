/* The manifold of two boxes, which a pile asks for by the thousand. Seen along the normal, in the
 * axes of the face that best faces that way, one face is a rectangle and the other a parallelogram.
 * What they share has its corners at the ends of the parallelogram's clipped sides, and at those of
 * the rectangle's corners that it covers. Candidates are written first and counted after, because a
 * branch on each would be mispredicted. */
#include "physics/collision/manifold.h"

/* A normal is a face's own if their cosine is greater than this. */
static const double SQUARE_ON = 1 - 1e-12;

/* [m] Stands in for a zero that must be divided by. */
static const double NEXT_TO_NOTHING = 1e-200;

/* The signs of a face's corners on its two axes, in order round it. */
static const double CORNER_X[4] = {-1, 1, 1, -1}, CORNER_Y[4] = {-1, -1, 1, 1};

typedef struct box_face {
    vec3 centre, x, y, outward;
    double half_x, half_y;
    uint32_t corners[4], sides[4]; /* Features. Side i leaves corner i. */
} box_face;

/* Its z is the separation from the rectangle. */
typedef struct parallelogram {
    vec3 centre, u, v; /* The last two are half sides. */
} parallelogram;

/* `own` is a direction in the box's own axes. Corners are named as in facet.c. */
HOT_INLINE void face_toward(const placed_convex parts[2], unsigned shape, vec3 own,
                            box_face *face) {
    static const unsigned NEXT[] = {1, 2, 0, 1};
    const placed_convex *box = &parts[shape];
    const vec3 *axes[] = {&box->axes.x, &box->axes.y, &box->axes.z};
    vec3 half = box->shape->half_size;
    unsigned z = vec3_greatest_axis(vec3_abs(own)), x = NEXT[z], y = NEXT[z + 1];
    double facing = vec3_component(own, z);
    face->outward = vec3_scale(copysign(1, facing), *axes[z]);
    face->centre = vec3_add_scaled(box->centre, vec3_component(half, z), face->outward);
    face->x = *axes[x];
    face->y = *axes[y];
    face->half_x = vec3_component(half, x);
    face->half_y = vec3_component(half, y);
    uint32_t first = (uint32_t)(facing > 0) << z, second = first | 1U << x;
    uint32_t third = second | 1U << y, fourth = first | 1U << y;
    face->corners[0] = feature_of(shape, first, first);
    face->corners[1] = feature_of(shape, second, second);
    face->corners[2] = feature_of(shape, third, third);
    face->corners[3] = feature_of(shape, fourth, fourth);
    face->sides[0] = feature_of(shape, first, second);
    face->sides[1] = feature_of(shape, second, third);
    face->sides[2] = feature_of(shape, fourth, third);
    face->sides[3] = feature_of(shape, first, fourth);
}

HOT_INLINE parallelogram project(const box_face *frame, const box_face *other, vec3 toward) {
    vec3 rise = vec3_scale(1 / vec3_dot(frame->outward, toward), frame->outward);
    mat3 view = {vec3_add_scaled(frame->x, -vec3_dot(frame->x, toward), rise),
                 vec3_add_scaled(frame->y, -vec3_dot(frame->y, toward), rise), rise};
    return (parallelogram){mat3_apply(view, vec3_subtract(other->centre, frame->centre)),
                           vec3_scale(other->half_x, mat3_apply(view, other->x)),
                           vec3_scale(other->half_y, mat3_apply(view, other->y))};
}

/* Marks what is within `fence` of side `index`, which runs from `start` by `run`. */
HOT_INLINE uint32_t mark_side(const box_face *frame, const box_face *other, unsigned index,
                              vec3 start, vec3 run, vec3 fence, mark *marks) {
    double per_x = 1 / (run.x + copysign(NEXT_TO_NOTHING, run.x));
    double per_y = 1 / (run.y + copysign(NEXT_TO_NOTHING, run.y));
    double middle_x = -start.x * per_x, half_x = fence.x * fabs(per_x);
    double middle_y = -start.y * per_y, half_y = fence.y * fabs(per_y);
    double enter = greater(greater(middle_x - half_x, middle_y - half_y), 0);
    double leave = lesser(lesser(middle_x + half_x, middle_y + half_y), 1);
    /* The rectangle's sides are -y, +x, +y and -x. */
    const unsigned ahead[] = {per_y > 0 ? 2 : 0, per_x > 0 ? 1 : 3};
    unsigned way_in = ahead[middle_x - half_x > middle_y - half_y] ^ 2;
    unsigned way_out = ahead[middle_x + half_x < middle_y + half_y];
    const uint32_t first[] = {other->corners[index], other->sides[index] & frame->sides[way_in]};
    marks[0].point = vec3_add_scaled(start, enter, run);
    marks[0].feature = first[enter > 0];
    marks[1].point = vec3_add_scaled(start, leave, run);
    marks[1].feature = other->sides[index] & frame->sides[way_out];
    return (uint32_t)(enter < leave) << (leave < 1);
}

/* Gives points in the rectangle's axes. It is widened by `slop` [m], so that equal faces that
 * jostle keep their features. */
HOT_INLINE uint32_t mark_overlap(const box_face *frame, const box_face *other,
                                 const parallelogram *seen, double slop, mark *marks) {
    vec3 c = seen->centre, u = seen->u, v = seen->v;
    vec3 fence = {frame->half_x + slop, frame->half_y + slop, 0};
    vec3 low = vec3_subtract(c, v), high = vec3_add(c, v);
    uint32_t count =
        mark_side(frame, other, 0, vec3_subtract(low, u), vec3_scale(2, u), fence, marks);
    count += mark_side(frame, other, 1, vec3_add(low, u), vec3_scale(2, v), fence, marks + count);
    count += mark_side(frame, other, 2, vec3_add(high, u), vec3_scale(-2, u), fence, marks + count);
    count +=
        mark_side(frame, other, 3, vec3_subtract(high, u), vec3_scale(-2, v), fence, marks + count);
    double per_area = 1 / (u.x * v.y - u.y * v.x);
    for (unsigned i = 0; i < 4; i++) {
        double x = CORNER_X[i] * fence.x - c.x, y = CORNER_Y[i] * fence.y - c.y;
        double along_u = (x * v.y - y * v.x) * per_area, along_v = (y * u.x - x * u.y) * per_area;
        marks[count].point = (vec3){x + c.x, y + c.y, c.z + along_u * u.z + along_v * v.z};
        marks[count].feature = frame->corners[i];
        count += greater(fabs(along_u), fabs(along_v)) < 1;
    }
    return count;
}

/* For boxes that are nearest at corners or along edges, where their faces do not overlap. */
static void mark_nearest(const placed_convex parts[2], manifold_limits limits, manifold *found) {
    gap nearest = gap_find(parts, limits.range);
    found->normal = nearest.normal;
    manifold_add_nearest(found, &nearest, limits.slop);
    manifold_reduce(found, limits);
}

void manifold_of_boxes(const placed_convex parts[2], vec3 normal, manifold_limits limits,
                       manifold *found) {
    box_face faces[2];
    face_toward(parts, 0, mat3_apply(parts[0].axes, normal), &faces[0]);
    face_toward(parts, 1, mat3_apply(parts[1].axes, vec3_negate(normal)), &faces[1]);
    const double facing[] = {vec3_dot(faces[0].outward, normal),
                             -vec3_dot(faces[1].outward, normal)};
    unsigned framing = (facing[0] <= SQUARE_ON) & (facing[1] > facing[0]);
    const box_face *frame = &faces[framing], *other = &faces[1 - framing];
    parallelogram seen = project(frame, other, vec3_scale(1 - 2.0 * framing, normal));
    double slop = limits.slop * (facing[framing] > SQUARE_ON);
    found->count = mark_overlap(frame, other, &seen, slop, found->marks);
    for (mark *own = found->marks; own < found->marks + found->count; own++) {
        own->separation = own->point.z;
    }
    found->normal = (vec3){0, 0, 1};
    manifold_reduce(found, limits);
    if (found->count == 0) {
        mark_nearest(parts, limits, found);
        return;
    }
    found->normal = normal;
    for (mark *own = found->marks; own < found->marks + found->count; own++) {
        double x = clamped(own->point.x, -frame->half_x, frame->half_x);
        double y = clamped(own->point.y, -frame->half_y, frame->half_y);
        vec3 foot = vec3_add_scaled(vec3_add_scaled(frame->centre, x, frame->x), y, frame->y);
        own->point = vec3_add_scaled(foot, (1 - framing) * own->separation, normal);
    }
}
