/* Struts and fuel lines. Each is a part that sits on its near end, and names its far one. */
#include "storage/ksp/outfit/links.h"

#include <stdlib.h>
#include <string.h>

#include "schema/records/limits.h"
#include "storage/ksp/ratings.h"

#define OLD_TARGET "tgt: "

enum { OLD_DATA_SIZE = 256 };

typedef struct line_kind {
    const char *module, *old_part; /* Before 0.90 they had no module. */
} line_kind;

static const line_kind STRUT = {"CModuleStrut", "strutConnector"};
static const line_kind FUEL_LINE = {"CModuleFuelLine", "fuelLine"};

static bool has_module(const config_entry *part, const char *name) {
    return config_find_named(rating_node(part, "MODULE"), name) != NULL;
}

static bool is_line(const ksp_ship *ship, size_t index, line_kind kind) {
    const ship_piece *piece = &ship->pieces.items[index];
    return has_module(piece->node, kind.module) || has_module(piece->config, kind.module) ||
           text_equal(ship->structure.parts.items[index].name, kind.old_part);
}

/* Before 0.90 it was "cData = tgt: NAME_INDEX; ...", and the index could go stale. Returns whether
 * the line has a far end, and gives NO_PIECE if that is not there. */
static bool find_old_target(const ksp_ship *ship, const config_entry *data, size_t *target) {
    char text[OLD_DATA_SIZE] = "";
    memcpy(text, data->text.start,
           data->text.length < sizeof text ? data->text.length : sizeof text - 1);
    text[strcspn(text, ";")] = '\0';
    char *mark = strrchr(text, '_');
    if (!mark || strncmp(text, OLD_TARGET, strlen(OLD_TARGET)) != 0 || mark[1] == '-') {
        return false;
    }
    size_t index = strtoul(mark + 1, NULL, 10);
    *mark = '\0';
    if (index < ship->pieces.count &&
        text_equal(ship->structure.parts.items[index].name, text + strlen(OLD_TARGET))) {
        *target = index;
    }
    return true;
}

static bool has_cid(const ksp_ship *ship, const ship_piece *piece, const config_entry *cid) {
    return ship->is_craft ? config_span_is(cid->text, strrchr(piece->label, '_') + 1)
                          : rating_same(cid, config_value(piece->node, "cid"));
}

/* Copies of one craft that have docked share their cids. The far end is the one with the right
 * persistentId, else one of the same launch, and of those the nearest. */
static double misfit(const ksp_ship *ship, size_t index, size_t other) {
    const config_entry *line = ship->pieces.items[index].node;
    const config_entry *end = ship->pieces.items[other].node;
    const part_record *parts = ship->structure.parts.items;
    if (rating_same(rating_value(config_node(line, "PARTDATA"), "tpersID"),
                    config_value(end, "persistentId"))) {
        return -1;
    }
    bool same_launch = rating_same(config_value(line, "mid"), config_value(end, "mid"));
    return vec3_distance(parts[index].position, parts[other].position) +
           (same_launch ? 0 : 2 * MOST_PART_SIZE);
}

/* As find_old_target. */
static bool find_target(const ksp_ship *ship, size_t index, size_t *target) {
    const config_entry *node = ship->pieces.items[index].node;
    const config_entry *cid = rating_value(config_node(node, "PARTDATA"), "tgt");
    const config_entry *old = config_value(node, "cData");
    *target = NO_PIECE;
    if (!cid || config_span_is(cid->text, "0")) {
        return !cid && old && find_old_target(ship, old, target);
    }
    for (size_t other = 0; other < ship->pieces.count; other++) {
        if (has_cid(ship, &ship->pieces.items[other], cid) &&
            (*target == NO_PIECE || misfit(ship, index, other) < misfit(ship, index, *target))) {
            *target = other;
        }
    }
    return true;
}

/* Returns the decoupler of a part that will cut `edge`, if it fires before `best` or that is null.
 */
static const component_record *earlier_cutter(const part_traits *traits, const edge_record *edge,
                                              const component_record *best) {
    for (size_t i = 0; i < traits->components.count; i++) {
        const component_record *each = &traits->components.items[i];
        if (each->edge == edge->id && each->stage != NO_INTEGER && !each->staged &&
            (!best || each->stage < best->stage)) {
            best = each;
        }
    }
    return best;
}

/* Returns the first decoupler to fire on the tree's path between two pieces, or null. */
static const component_record *first_cutter(const ksp_ship *ship, size_t a, size_t b) {
    const ship_piece *pieces = ship->pieces.items;
    const part_record *parts = ship->structure.parts.items;
    const component_record *first = NULL;
    while (a != b) {
        size_t *deeper = pieces[a].depth > pieces[b].depth ? &a : &b;
        const edge_record *edge = &ship->structure.graph.edges.items[pieces[*deeper].edge];
        first = earlier_cutter(&parts[*deeper].traits, edge, first);
        *deeper = pieces[*deeper].parent;
        first = earlier_cutter(&parts[*deeper].traits, edge, first);
    }
    return first;
}

static status add_strut(ksp_ship *ship, size_t index, size_t target, error *err) {
    const component_record *cutter = first_cutter(ship, index, target);
    part_traits *traits = &ship->structure.parts.items[index].traits;
    TRY(ship_add_edge(ship, "strut-", target, index, err));
    edge_record *edge = &ship->structure.graph.edges.items[ship->structure.graph.edges.count - 1];
    edge->crossfeed = false;
    if (!cutter || traits->components.count == MOST_PART_ENTRIES) {
        return STATUS_OK;
    }
    component_record release = component_of(COMPONENT_DECOUPLER);
    release.id = "release";
    release.edge = edge->id;
    release.stage = cutter->stage;
    TRY(ARENA_GROW(ship->importer->memory, traits->components, err));
    traits->components.items[traits->components.count++] = release;
    return STATUS_OK;
}

status links_add_pipe(ksp_ship *ship, const char *from, const char *to, error *err) {
    pipe_list *pipes = &ship->structure.graph.pipes;
    TRY(ARENA_GROW(ship->importer->memory, *pipes, err));
    pipe_record *pipe = &pipes->items[pipes->count++];
    record_init(&PIPE_RECORD, pipe);
    pipe->from = from;
    pipe->to = to;
    return STATUS_OK;
}

static status add_line(ksp_ship *ship, size_t index, error *err) {
    const ship_piece *piece = &ship->pieces.items[index];
    const part_record *parts = ship->structure.parts.items;
    bool is_strut = is_line(ship, index, STRUT);
    size_t target = NO_PIECE;
    if (!(is_strut || is_line(ship, index, FUEL_LINE)) || !find_target(ship, index, &target) ||
        target == index || target == piece->parent) {
        return STATUS_OK;
    }
    if (target == NO_PIECE) {
        findings_count(&ship->importer->report, FINDING_LOOSE_LINK, piece->node->line);
        return STATUS_OK;
    }
    return is_strut ? add_strut(ship, index, target, err)
                    : links_add_pipe(ship, parts[piece->parent].id, parts[target].id, err);
}

status links_add_lines(ksp_ship *ship, error *err) {
    for (size_t i = 0; i < ship->pieces.count; i++) {
        TRY(add_line(ship, i, err));
    }
    return STATUS_OK;
}
