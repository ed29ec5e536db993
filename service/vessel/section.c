#include "service/vessel/section.h"

#include <string.h>

#include "schema/records/limits.h"

static void *copy_of(const void *items, size_t count, size_t size, arena *memory) {
    void *copy = arena_allocate(memory, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

/* Points `items` at a copy of the `count` that it points to, and yields a status. */
#define DETACH(memory, items, count, err)                                                          \
    ALLOCATED((items) = copy_of(items, count, sizeof *(items), memory), err)

status part_own_components(part_record *part, const part_traits *traits, arena *memory,
                           error *err) {
    if (!part->traits.components.items) {
        part->traits.components = traits->components;
    }
    return DETACH(memory, part->traits.components.items, part->traits.components.count, err);
}

static bool names_an_edge(const part_traits *traits) {
    for (size_t i = 0; i < traits->components.count; i++) {
        if (traits->components.items[i].edge) {
            return true;
        }
    }
    return false;
}

status section_of(const assembly *built, rigid_motion *motions, effect_list effects, section *whole,
                  arena *memory, error *err) {
    *whole = (section){
        {.parts = built->structure.parts, .graph = built->structure.graph}, motions, effects};
    part_list *parts = &whole->structure.parts;
    edge_list *edges = &whole->structure.graph.edges;
    pipe_list *pipes = &whole->structure.graph.pipes;
    TRY(DETACH(memory, parts->items, parts->count, err));
    TRY(DETACH(memory, edges->items, edges->count, err));
    TRY(DETACH(memory, pipes->items, pipes->count, err));
    TRY(DETACH(memory, whole->effects.items, effects.count, err));
    for (size_t i = 0; i < effects.count; i++) {
        TRY(record_adopt(&STORED_EFFECT, &whole->effects.items[i], memory, err));
    }
    for (size_t i = 0; i < parts->count; i++) {
        if (names_an_edge(&built->traits[i])) {
            TRY(part_own_components(&parts->items[i], &built->traits[i], memory, err));
        }
    }
    for (size_t i = 0; i < edges->count; i++) {
        TRY(edges->items[i].joint ? DETACH(memory, edges->items[i].joint, 1, err) : STATUS_OK);
    }
    return STATUS_OK;
}

vec3 *edge_axis(const edge_record *edge) {
    joint_record *joint = edge->joint;
    return joint && joint_has_axis(joint->type) ? &joint->axis : NULL;
}

/* Only an effect on a part changes vessel, and its value is always a vector. */
static void express_effect(effect_record *effect, transform to_new) {
    if (effect->frame == EFFECT_LOCAL) {
        vec3 value = quat_rotate(to_new.rotation, tensor_vector(&effect->value));
        memcpy(effect->value.values, &value, sizeof value);
    }
    if (effect->point_frame == POINT_DESIGN && !isnan(effect->point.x)) {
        effect->point = transform_point(to_new, effect->point);
    }
}

static bool is_within(vec3 v, double limit) {
    return !(fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z))) > limit); /* True if it is left out. */
}

static bool effect_fits(effect_record effect, transform to_new) {
    express_effect(&effect, to_new);
    return is_within(effect.point, MOST_DISTANCE) &&
           is_within(tensor_vector(&effect.value),
                     field_range(field_find(&EFFECT_RECORD, "value")).most);
}

bool section_fits(const section *parts, transform to_new) {
    const structure_record *structure = &parts->structure;
    bool fits = true;
    for (size_t i = 0; fits && i < structure->parts.count; i++) {
        fits =
            is_within(transform_point(to_new, structure->parts.items[i].position), MOST_PART_SIZE);
    }
    for (size_t i = 0; fits && i < structure->graph.edges.count; i++) {
        fits = is_within(transform_point(to_new, structure->graph.edges.items[i].anchor),
                         MOST_PART_SIZE);
    }
    for (size_t i = 0; fits && i < parts->effects.count; i++) {
        fits = effect_fits(parts->effects.items[i], to_new);
    }
    return fits;
}

void section_express(section *parts, transform to_new) {
    structure_record *structure = &parts->structure;
    transform to_old = transform_inverse(to_new);
    for (size_t i = 0; i < structure->parts.count; i++) {
        part_record *part = &structure->parts.items[i];
        part->position = transform_point(to_new, part->position);
        part->rotation = quat_normalise(quat_multiply(to_new.rotation, part->rotation));
        rigid_motion *motion = &parts->motions[i];
        *motion = rigid_motion_at(motion, to_old.position);
        motion->rotation = quat_normalise(quat_multiply(motion->rotation, to_old.rotation));
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        edge_record *edge = &structure->graph.edges.items[i];
        edge->anchor = transform_point(to_new, edge->anchor);
        vec3 *axis = edge_axis(edge);
        if (axis) {
            *axis = quat_rotate(to_new.rotation, vec3_unit(*axis));
        }
    }
    for (size_t i = 0; i < parts->effects.count; i++) {
        express_effect(&parts->effects.items[i], to_new);
    }
}
