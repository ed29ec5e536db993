/* The fifteen axes that can part two boxes (Gottschalk, Lin and Manocha 1996), in the first's axes.
 */
#include "physics/collision/gap.h"

/* Edges whose angle has a smaller sine, squared, give no axis that the faces do not. */
static const double PARALLEL = 1e-14;

/* The best of the axes across an edge of each. Separations are kept as s|s|, which spares a root.
 */
typedef struct edge_axis {
    double signed_square;
    unsigned first, second;
} edge_axis;

static vec3 axis_of(const mat3 *axes, unsigned index) {
    const vec3 *rows[] = {&axes->x, &axes->y, &axes->z};
    return *rows[index];
}

static double greatest(vec3 v) {
    return greater(greater(v.x, v.y), v.z);
}

HOT_INLINE void try_edges(edge_axis *best, double room, double length_squared, unsigned first,
                          unsigned second) {
    double signed_square = room * fabs(room);
    if (signed_square > best->signed_square * length_squared && length_squared > PARALLEL) {
        *best = (edge_axis){signed_square / length_squared, first, second};
    }
}

/* Tries one edge of the second box against all three of the first. `shadow` is what the second's
 * other two edges add to the width along each of those axes. */
HOT_INLINE void try_edge(edge_axis *best, unsigned index, vec3 edge, vec3 shadow, vec3 between,
                         vec3 half) {
    vec3 size = vec3_abs(edge), square = {edge.x * edge.x, edge.y * edge.y, edge.z * edge.z};
    vec3 room = vec3_subtract(vec3_abs(vec3_cross(edge, between)), shadow);
    try_edges(best, room.x - half.y * size.z - half.z * size.y, square.y + square.z, 0, index);
    try_edges(best, room.y - half.z * size.x - half.x * size.z, square.z + square.x, 1, index);
    try_edges(best, room.z - half.x * size.y - half.y * size.x, square.x + square.y, 2, index);
}

HOT_INLINE vec3 blend(double a, vec3 u, double b, vec3 v) {
    return vec3_add_scaled(vec3_scale(a, u), b, v);
}

/* Boxes with an axis in common, as in a stack, are parted by faces if at all. */
HOT_INLINE bool share_an_axis(const mat3 *spread, const placed_convex parts[2], double slop) {
    double cosine = greatest(vec3_greater(vec3_greater(spread->x, spread->y), spread->z));
    double span = parts[0].shape->reach + parts[1].shape->reach;
    return (1 + ROUND_OFF - cosine * cosine) * span * span < slop * slop;
}

gap gap_of_boxes(const placed_convex parts[2], double limit, double slop) {
    const mat3 *first = &parts[0].axes, *second = &parts[1].axes;
    vec3 a = parts[0].shape->half_size, b = parts[1].shape->half_size;
    vec3 offset = vec3_subtract(parts[1].centre, parts[0].centre);
    vec3 between = mat3_apply(*first, offset);
    mat3 turn = {mat3_apply(*first, second->x), mat3_apply(*first, second->y),
                 mat3_apply(*first, second->z)};
    mat3 spread = mat3_abs(turn);

    vec3 first_rooms = vec3_subtract(vec3_abs(between), vec3_add(a, axes_outward(&spread, b)));
    vec3 second_rooms =
        vec3_subtract(vec3_abs(mat3_apply(*second, offset)), vec3_add(b, mat3_apply(spread, a)));
    double first_room = greatest(first_rooms), second_room = greatest(second_rooms);
    double face_room = greater(first_room, second_room);
    if (!(face_room <= limit)) {
        return (gap){.separation = INFINITY};
    }

    edge_axis edges = {face_room * fabs(face_room), 0, 0};
    if (!share_an_axis(&spread, parts, slop)) {
        try_edge(&edges, 0, turn.x, blend(b.y, spread.z, b.z, spread.y), between, a);
        try_edge(&edges, 1, turn.y, blend(b.z, spread.x, b.x, spread.z), between, a);
        try_edge(&edges, 2, turn.z, blend(b.x, spread.y, b.y, spread.x), between, a);
    }
    double room = copysign(sqrt(fabs(edges.signed_square)), edges.signed_square);

    vec3 normal;
    if (edges.signed_square > (face_room + slop) * fabs(face_room + slop)) {
        normal = vec3_unit(vec3_cross(axis_of(first, edges.first), axis_of(second, edges.second)));
    } else if (second_room > first_room + slop) {
        normal = axis_of(second, vec3_greatest_axis(second_rooms));
    } else {
        normal = axis_of(first, vec3_greatest_axis(first_rooms));
    }
    return (gap){.normal = vec3_scale(copysign(1, vec3_dot(normal, offset)), normal),
                 .separation = room};
}
