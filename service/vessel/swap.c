#include "service/vessel/swap.h"

#include <string.h>

#include "schema/base/text.h"
#include "service/vessel/homes.h"
#include "service/vessel/momenta.h"

static const double NODE_DISTANCE_TOLERANCE = 1e-3; /* m */
static const double NODE_ANGLE_TOLERANCE = 1e-3;    /* rad */

typedef struct swap {
    const assembly *built;
    uint32_t index;
    const part_record *old;
    part_record fresh;
    part_traits traits; /* Of the fresh one. */
} swap;

/* An error about the fresh part comes with its place in a list that the client never saw. */
static status point_into_part(status result, error *err) {
    static const char prefix[] = "/parts/";
    if (result != STATUS_OK) {
        bool in_part = strncmp(err->pointer, prefix, strlen(prefix)) == 0;
        const char *rest = in_part ? strchr(err->pointer + strlen(prefix), '/') : NULL;
        rest = rest ? rest : "";
        memmove(err->pointer, rest, strlen(rest) + 1);
    }
    return result;
}

static status resolve(part_source source, swap *work, arena *memory, error *err) {
    if (work->fresh.id && !text_equal(work->fresh.id, work->old->id)) {
        return INVALID(err, "/id", "must be left out, or be \"%s\" still", work->old->id);
    }
    work->fresh.id = work->old->id;
    work->fresh.crew = work->old->crew;
    work->fresh.ref_revision = NO_INTEGER;
    structure_record alone = {.parts = {&work->fresh, 1},
                              .graph.edges = work->built->structure.graph.edges};
    return point_into_part(traits_resolve(source, &alone, &work->traits, memory, err), err);
}

/* Fills in what the part leaves out of its pose, so that its node `to` lies as `from` did. */
static void place(swap *work, const node_record *from, const node_record *to) {
    part_record *part = &work->fresh;
    if (isnan(part->rotation.w)) {
        quat turn = quat_between(vec3_unit(to->direction), vec3_unit(from->direction));
        part->rotation = quat_normalise(quat_multiply(work->old->rotation, turn));
    }
    if (isnan(part->position.x)) {
        vec3 shift = vec3_subtract(quat_rotate(work->old->rotation, from->position),
                                   quat_rotate(part->rotation, to->position));
        part->position = vec3_add(work->old->position, shift);
    }
}

static status match_node(swap *work, const char *edge, const char *name, error *err) {
    const node_record *from = traits_find_node(&work->built->traits[work->index], name);
    const node_record *to = traits_find_node(&work->traits, name);
    if (!to) {
        return INVALID(err, "", "has no node \"%s\", which the edge \"%s\" uses", name, edge);
    }
    place(work, from, to);
    double distance = vec3_distance(transform_point(part_pose(work->old), from->position),
                                    transform_point(part_pose(&work->fresh), to->position));
    vec3 was = vec3_unit(quat_rotate(work->old->rotation, from->direction));
    vec3 is = vec3_unit(quat_rotate(work->fresh.rotation, to->direction));
    double angle = atan2(vec3_length(vec3_cross(was, is)), vec3_dot(was, is));
    if (distance > NODE_DISTANCE_TOLERANCE || angle > NODE_ANGLE_TOLERANCE) {
        return INVALID(err, "", "its node \"%s\" would be %.3g m and %.3g° off for the edge \"%s\"",
                       name, distance, degrees(angle), edge);
    }
    return STATUS_OK;
}

static status match_nodes(swap *work, error *err) {
    static const node_record centre = {.direction = {0, 0, 1}};
    const graph *joined = &work->built->joined;
    for (uint32_t i = joined->first[work->index]; i < joined->first[work->index + 1]; i++) {
        const edge_record *edge = &work->built->structure.graph.edges.items[joined->incident[i]];
        bool is_parent = joined->ends[joined->incident[i]].parent == work->index;
        const char *name = is_parent ? edge->parent_node : edge->child_node;
        TRY(name ? match_node(work, edge->id, name, err) : STATUS_OK);
    }
    place(work, &centre, &centre);
    return STATUS_OK;
}

/* The part of a docked vessel is replaced by one that will leave with it. */
static status inherit_home(swap *work, arena *memory, error *err) {
    const part_record *old = work->old;
    work->fresh.home = NULL;
    if (!old->home) {
        return STATUS_OK;
    }
    transform change =
        transform_compose(transform_inverse(part_pose(old)), part_pose(&work->fresh));
    transform pose = transform_compose(part_home_pose(old), change);
    section alone = {.structure.parts = {&work->fresh, 1}};
    if (!section_fits(&alone,
                      transform_compose(pose, transform_inverse(part_pose(&work->fresh))))) {
        return INVALID(err, "", "lies past the limit of 1e9 m from its vessel's origin");
    }
    TRY(ARENA_NEW(memory, work->fresh.home, 1, err));
    *work->fresh.home =
        (part_home){old->home->vessel, old->home->id, pose.position, quat_normalise(pose.rotation)};
    return STATUS_OK;
}

static status keep_motion(const assembly *before, const assembly *after, rigid_motion *motions,
                          arena *memory, error *err) {
    size_t count = before->structure.parts.count;
    whole_motion whole;
    TRY(momenta_of(before->masses, motions, count, &whole, memory, err));
    double ratio = after->whole.mass / whole.mass.mass;
    whole.angular_momentum = vec3_scale(ratio, whole.angular_momentum);
    momenta_impose(after->masses, motions, count, &whole);
    return STATUS_OK;
}

status swap_part(part_source source, const assembly *built, uint32_t index,
                 const part_record *given, bool held, section *whole, arena *memory, error *err) {
    swap work = {built, index, &built->structure.parts.items[index], .fresh = *given};
    assembly after;
    TRY(resolve(source, &work, memory, err));
    TRY(match_nodes(&work, err));
    TRY(inherit_home(&work, memory, err));
    whole->structure.parts.items[index] = work.fresh;
    TRY(point_into_part(assembly_build(source, &whole->structure, NULL, &after, memory, err), err));
    return held ? STATUS_OK : keep_motion(built, &after, whole->motions, memory, err);
}
