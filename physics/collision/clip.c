/* Sutherland and Hodgman's clipping, by planes that have a thickness, with a name for each corner
 * that does not depend on which facet was cut to which. */
#include "physics/collision/clip.h"

enum { MOST_CORNERS = MOST_MARKS - 1 };

typedef struct outline_corner {
    vec3 point;
    uint32_t feature;
    uint32_t onward; /* The feature of the edge to the next corner. */
} outline_corner;

typedef struct outline {
    uint32_t count;
    outline_corner corners[MOST_CORNERS];
} outline;

/* The plane through an edge of the frame. */
typedef struct fence {
    vec3 origin, outward;
    double slop; /* Times the length of `outward`. */
    unsigned shape;
    uint32_t from, to; /* The names of the edge's ends. */
} fence;

static void trace_facet(const facet *given, unsigned shape, outline *traced) {
    traced->count = given->count;
    for (uint32_t i = 0; i < given->count; i++) {
        uint32_t name = given->names[i], next = given->names[i + 1 < given->count ? i + 1 : 0];
        traced->corners[i] = (outline_corner){given->points[i], feature_of(shape, name, name),
                                              feature_of(shape, name, next)};
    }
}

/* Names the crossing of `edge` and a fence. If that edge was left by another fence, it is the
 * corner of the frame that they share. */
static uint32_t name_crossing(uint32_t edge, const fence *side) {
    uint32_t ends = side->shape == 0 ? edge >> 16 : edge & UINT16_MAX;
    if (ends == UINT16_MAX) {
        return edge & feature_of(side->shape, side->from, side->to);
    }
    bool at_start = ends >> 8 == side->from || (ends & UINT8_MAX) == side->from;
    uint32_t corner = at_start ? side->from : side->to;
    return feature_of(side->shape, corner, corner);
}

/* Returns false, and leaves `kept` alone, if there is nothing to cut. */
static bool cut(const outline *whole, const fence *side, outline *kept) {
    double beyond[MOST_CORNERS], most = -INFINITY, slop = side->slop;
    for (uint32_t i = 0; i < whole->count; i++) {
        beyond[i] = vec3_dot(vec3_subtract(whole->corners[i].point, side->origin), side->outward);
        most = greater(most, beyond[i]);
    }
    if (most <= slop) {
        return false;
    }
    uint32_t along = feature_of(side->shape, side->from, side->to), count = 0;
    for (uint32_t i = 0; i < whole->count && count + 2 <= MOST_CORNERS; i++) {
        uint32_t next = i + 1 < whole->count ? i + 1 : 0;
        const outline_corner *corner = &whole->corners[i];
        double start = beyond[i], end = beyond[next];
        if (start <= slop) {
            kept->corners[count] = *corner;
            kept->corners[count++].onward = start >= -slop && end > slop ? along : corner->onward;
        }
        bool way_back = whole->count == 2 && i == 1; /* A segment has only one edge. */
        if (lesser(start, end) < -slop && greater(start, end) > slop && !way_back) {
            vec3 edge = vec3_subtract(whole->corners[next].point, corner->point);
            kept->corners[count++] = (outline_corner){
                vec3_add_scaled(corner->point, start / (start - end), edge),
                name_crossing(corner->onward, side), end > slop ? along : corner->onward};
        }
    }
    kept->count = count;
    return true;
}

void clip_to_polygon(const facet facets[2], unsigned frame, double slop, manifold *found) {
    const facet *polygon = &facets[frame];
    vec3 toward = vec3_scale(frame == 0 ? 1 : -1, found->normal);
    outline outlines[2];
    unsigned current = 0;
    trace_facet(&facets[1 - frame], 1 - frame, &outlines[0]);
    for (uint32_t i = 0; i < polygon->count; i++) {
        uint32_t next = i + 1 < polygon->count ? i + 1 : 0;
        vec3 outward = vec3_cross(vec3_subtract(polygon->points[next], polygon->points[i]), toward);
        fence side = {polygon->points[i],          outward,
                      slop * vec3_length(outward), frame,
                      polygon->names[i],           polygon->names[next]};
        current ^= cut(&outlines[current], &side, &outlines[1 - current]);
    }
    vec3 rise = vec3_scale(1 / vec3_dot(polygon->normal, toward), polygon->normal);
    found->count = outlines[current].count;
    for (uint32_t i = 0; i < found->count; i++) {
        const outline_corner *corner = &outlines[current].corners[i];
        double separation = vec3_dot(vec3_subtract(corner->point, polygon->points[0]), rise);
        vec3 point = vec3_add_scaled(corner->point, frame == 0 ? 0 : separation, found->normal);
        found->marks[i] = (mark){point, separation, corner->feature};
    }
}

void clip_segments(const facet facets[2], double width, double slop, manifold *found) {
    const facet *frame = &facets[0];
    vec3 normal = found->normal, edge = vec3_subtract(frame->points[1], frame->points[0]);
    vec3 seen = vec3_add_scaled(edge, -vec3_dot(edge, normal), normal);
    double length = vec3_length(seen);
    found->count = 0;
    if (length <= slop) {
        return;
    }
    double facing = length / vec3_length(edge);
    outline outlines[2];
    unsigned current = 0;
    trace_facet(&facets[1], 1, &outlines[0]);
    for (uint32_t end = 0; end < 2; end++) {
        fence side = {frame->points[end],     vec3_scale(end ? 1 : -1, seen),
                      slop * facing * length, 0,
                      frame->names[end],      frame->names[end]};
        current ^= cut(&outlines[current], &side, &outlines[1 - current]);
    }
    for (uint32_t i = 0; i < outlines[current].count; i++) {
        const outline_corner *corner = &outlines[current].corners[i];
        vec3 offset = vec3_subtract(corner->point, frame->points[0]);
        vec3 apart = vec3_add_scaled(offset, -vec3_dot(offset, seen) / (length * length), edge);
        if (vec3_length(vec3_cross(apart, normal)) <= width) {
            found->marks[found->count++] =
                (mark){corner->point, vec3_dot(apart, normal), corner->feature};
        }
    }
}
