#include "storage/ksp/ship.h"

#include <string.h>

#include "schema/records/limits.h"
#include "storage/ksp/axes.h"
#include "storage/ksp/ratings.h"

static const double STAND_IN_MASS = 0.001; /* kg: above 0, and too little to move a total. */
static const double MOST_MASS = 1e30;      /* kg */
static const double BOX_SIDE = 0.5;        /* m */

enum { MOST_LABEL_BYTES = 256 };

status ship_start(ksp_ship *ship, error *err) {
    arena *memory = ship->importer->memory;
    const config_entry *node = config_node(ship->node, "PART");
    size_t count = config_count(node);
    if (count > MOST_PARTS) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, ship->node->line,
                            "this %s has %zu parts, past the limit of %d",
                            ship->is_craft ? "craft" : "VESSEL", count, MOST_PARTS);
    }
    TRY(ARENA_NEW(memory, ship->pieces.items, count, err));
    TRY(ARENA_NEW(memory, ship->structure.parts.items, count, err));
    ship->pieces.count = ship->structure.parts.count = count;
    for (size_t i = 0; i < count; i++, node = config_next(node)) {
        part_record *part = &ship->structure.parts.items[i];
        ship->pieces.items[i] = (ship_piece){.node = node, .parent = i, .parent_line = node->line};
        record_init(ship->is_craft ? &DESIGN_PART : &VESSEL_PART, part);
        TRY(ALLOCATED(part->id = arena_format(memory, "p%zu", i), err));
    }
    return STATUS_OK;
}

status ship_set_name(ksp_ship *ship, size_t index, const char *name, const char *label,
                     error *err) {
    ship_piece *piece = &ship->pieces.items[index];
    ship->structure.parts.items[index].name = name;
    TRY(ALLOCATED(piece->label = label, err));
    TRY(name_map_put(&ship->labels, label, piece, err));
    return gamedata_part(&ship->importer->configs, name, &piece->config, err);
}

status ship_set_pose(ksp_ship *ship, size_t index, const char *position_key,
                     const char *rotation_key, vec3 origin, error *err) {
    const config_entry *node = ship->pieces.items[index].node;
    part_record *part = &ship->structure.parts.items[index];
    double position[3];
    double rotation[4];
    TRY(config_numbers(node, position_key, position, COUNT_OF(position), err));
    TRY(config_numbers(node, rotation_key, rotation, COUNT_OF(rotation), err));
    vec3 place = vec3_subtract(ksp_vector(position), origin);
    bool placed = vec3_length(place) <= MOST_PART_SIZE;
    part->position = placed ? place : (vec3){0, 0, 0};
    part->rotation = QUAT_IDENTITY;
    if (!ksp_rotation(rotation, &part->rotation) || !placed) {
        findings_count(&ship->importer->report, FINDING_NO_POSE, node->line);
    }
    return STATUS_OK;
}

status ship_set_box(ksp_ship *ship, size_t index, double tonnes, error *err) {
    part_traits *traits = &ship->structure.parts.items[index].traits;
    traits->mass = tonnes * KILO;
    if (!(traits->mass > 0 && traits->mass <= MOST_MASS)) {
        findings_count(&ship->importer->report, FINDING_NO_MASS,
                       ship->pieces.items[index].node->line);
        traits->mass = STAND_IN_MASS;
    }
    TRY(ARENA_NEW(ship->importer->memory, traits->shape, 1, err));
    *traits->shape = (shape_record){
        .type = SOLID_BOX, .size = {BOX_SIDE, BOX_SIDE, BOX_SIDE}, .radius = NAN, .height = NAN};
    return STATUS_OK;
}

/* Walks up from each part until it meets a part already seen. One seen on the same walk closes a
 * loop, and the only loop allowed is the root's, to itself. */
static status check_tree(ksp_ship *ship, error *err) {
    ship_piece *pieces = ship->pieces.items;
    size_t *walks = NULL; /* 1 + the part from which a walk first came here. */
    TRY(ARENA_NEW(ship->importer->memory, walks, ship->pieces.count, err));
    for (size_t start = 0; start < ship->pieces.count; start++) {
        size_t at = start, steps = 0;
        for (; walks[at] == 0; at = pieces[at].parent, steps++) {
            walks[at] = start + 1;
        }
        if (walks[at] == start + 1 && (start > 0 || pieces[at].parent != at)) {
            return FAIL_ON_LINE(err, STATUS_INVALID, pieces[at].parent_line,
                                "the parents of part %zu do not lead to the vessel's root", at);
        }
        size_t depth = start == 0 ? steps - 1 : pieces[at].depth + steps;
        for (size_t next = start; next != at; next = pieces[next].parent) {
            pieces[next].depth = depth--;
        }
    }
    return STATUS_OK;
}

status ship_add_edge(ksp_ship *ship, const char *prefix, size_t parent, size_t child, error *err) {
    arena *memory = ship->importer->memory;
    edge_list *edges = &ship->structure.graph.edges;
    TRY(ARENA_GROW(memory, *edges, err));
    edge_record *edge = &edges->items[edges->count++];
    record_init(&VESSEL_EDGE, edge);
    edge->parent = ship->structure.parts.items[parent].id;
    edge->child = ship->structure.parts.items[child].id;
    return ALLOCATED(edge->id = arena_format(memory, "%s%zu", prefix, child), err);
}

status ship_join(ksp_ship *ship, error *err) {
    TRY(check_tree(ship, err));
    for (size_t i = 0; i < ship->pieces.count; i++) {
        ship_piece *piece = &ship->pieces.items[i];
        piece->edge = ship->structure.graph.edges.count;
        TRY(piece->parent == i ? STATUS_OK : ship_add_edge(ship, "e", piece->parent, i, err));
    }
    return STATUS_OK;
}

/* Later versions follow the label with a collider's name after a comma, or with "_x|y|z" groups. */
size_t ship_find(const ksp_ship *ship, config_span text) {
    char copy[MOST_LABEL_BYTES] = "";
    memcpy(copy, text.start, text.length < sizeof copy ? text.length : sizeof copy - 1);
    char *label = copy + strspn(copy, " \t");
    char *end = label + strcspn(label, ",|");
    bool has_groups = *end == '|';
    *end = '\0';
    if (has_groups && (end = strrchr(label, '_'))) {
        *end = '\0';
    }
    const ship_piece *found = name_map_get(&ship->labels, label);
    return found ? (size_t)(found - ship->pieces.items) : NO_PIECE;
}

edge_record *ship_edge_between(const ksp_ship *ship, size_t a, size_t b) {
    const ship_piece *pieces = ship->pieces.items;
    if (a == NO_PIECE || b == NO_PIECE || a == b ||
        (pieces[a].parent != b && pieces[b].parent != a)) {
        return NULL;
    }
    return &ship->structure.graph.edges.items[pieces[pieces[a].parent == b ? a : b].edge];
}

edge_record *ship_edge_at(const ksp_ship *ship, size_t index, config_span name) {
    const config_entry *value = config_value(ship->pieces.items[index].node, "attN");
    for (; value; value = config_next(value)) {
        config_span text = value->text;
        if (text.length > name.length && text.start[name.length] == ',' &&
            memcmp(text.start, name.start, name.length) == 0) {
            config_span rest = {text.start + name.length + 1, text.length - name.length - 1};
            return ship_edge_between(ship, index, ship_find(ship, rest));
        }
    }
    return NULL;
}

void ship_release(ksp_ship *ship) {
    name_map_release(&ship->labels);
}
