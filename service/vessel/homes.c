#include "service/vessel/homes.h"

#include "schema/base/name_map.h"
#include "schema/base/text.h"

/* Of the numbers' size. What comes back further than this from home was moved by a hand edit. */
static const double ROUND_OFF = 1e-9;

status homes_record(structure_record *structure, const char *id, arena *memory, error *err) {
    for (size_t i = 0; i < structure->parts.count; i++) {
        part_record *part = &structure->parts.items[i];
        if (!part->home) {
            TRY(ARENA_NEW(memory, part->home, 1, err));
            *part->home = (part_home){id, part->id, part->position, part->rotation};
        }
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        edge_record *edge = &structure->graph.edges.items[i];
        const vec3 *axis = edge_axis(edge);
        if (!edge->home) {
            TRY(ARENA_NEW(memory, edge->home, 1, err));
            *edge->home = (edge_home){id, edge->id, edge->anchor, axis ? *axis : NO_VECTOR};
        }
    }
    return STATUS_OK;
}

transform part_home_pose(const part_record *part) {
    return (transform){part->home->position, part->home->rotation};
}

static void round_to(vec3 *value, vec3 exact, double scale) {
    if (vec3_distance(*value, exact) <= ROUND_OFF * (scale + vec3_length(exact))) {
        *value = exact;
    }
}

static void round_part(part_record *part, double scale) {
    quat left = quat_multiply(quat_inverse(part->home->rotation), part->rotation);
    if (vec3_length((vec3){left.x, left.y, left.z}) <= ROUND_OFF) {
        part->rotation = part->home->rotation;
    }
    round_to(&part->position, part->home->position, scale);
}

static void round_edge(edge_record *edge, double scale) {
    vec3 *axis = edge_axis(edge);
    if (axis && vec3_distance(*axis, vec3_unit(edge->home->axis)) <= ROUND_OFF) {
        *axis = edge->home->axis;
    }
    round_to(&edge->anchor, edge->home->anchor, scale);
}

static bool part_is_from(const part_record *part, const char *id) {
    return part->home && text_equal(part->home->vessel, id);
}

static bool edge_is_from(const edge_record *edge, const char *id) {
    return edge->home && text_equal(edge->home->vessel, id);
}

/* A vessel's parts were all moved alike, so any one of them shows the way back. */
void homes_restore_axes(section *parts, const char *leader) {
    structure_record *structure = &parts->structure;
    const part_record *guide = structure->parts.items;
    while (!part_is_from(guide, leader)) {
        guide++;
    }
    transform back = transform_compose(part_home_pose(guide), transform_inverse(part_pose(guide)));
    back.rotation = quat_normalise(back.rotation);
    if (!section_fits(parts, back)) {
        return;
    }
    section_express(parts, back);
    double scale = 1 + vec3_length(back.position);
    for (size_t i = 0; i < structure->parts.count; i++) {
        if (part_is_from(&structure->parts.items[i], leader)) {
            round_part(&structure->parts.items[i], scale);
        }
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        if (edge_is_from(&structure->graph.edges.items[i], leader)) {
            round_edge(&structure->graph.edges.items[i], scale);
        }
    }
}

void homes_forget(structure_record *structure, const char *id) {
    for (size_t i = 0; i < structure->parts.count; i++) {
        part_record *part = &structure->parts.items[i];
        part->home = part_is_from(part, id) ? NULL : part->home;
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        edge_record *edge = &structure->graph.edges.items[i];
        edge->home = edge_is_from(edge, id) ? NULL : edge->home;
    }
}

static status list_unseen(part_list parts, name_map *seen, text_list *vessels, arena *memory,
                          error *err) {
    for (size_t i = 0; i < parts.count; i++) {
        part_home *home = parts.items[i].home;
        if (home && !name_map_get(seen, home->vessel)) {
            TRY(name_map_put(seen, home->vessel, home, err));
            TRY(ARENA_GROW(memory, *vessels, err));
            const char *id = arena_format(memory, "%s", home->vessel);
            TRY(ALLOCATED(vessels->items[vessels->count++] = id, err));
        }
    }
    return STATUS_OK;
}

status homes_list(part_list parts, text_list *vessels, arena *memory, error *err) {
    name_map seen = {0};
    *vessels = (text_list){0};
    status result = list_unseen(parts, &seen, vessels, memory, err);
    name_map_release(&seen);
    return result;
}
