#include "storage/ksp/craft.h"

#include <string.h>

#include "schema/base/text.h"
#include "storage/ksp/axes.h"
#include "storage/ksp/outfit/outfit.h"
#include "storage/ksp/proofread.h"
#include "storage/ksp/ratings.h"
#include "storage/ksp/resources.h"

static const double MOST_COST = 1e9; /* Of one part. */

/* `part` is the name, "_" and a number. */
static status read_name(ksp_ship *ship, size_t index, error *err) {
    arena *memory = ship->importer->memory;
    const config_entry *node = ship->pieces.items[index].node;
    const char *label = NULL;
    TRY(config_text(config_value(node, "part"), &label, memory, err));
    const char *mark = label ? strrchr(label, '_') : NULL;
    if (!mark) {
        return FAIL_ON_LINE(err, STATUS_INVALID, node->line,
                            "this PART needs a value such as \"part = name_4294000001\"");
    }
    if (name_map_get(&ship->labels, label)) {
        return FAIL_ON_LINE(err, STATUS_INVALID, node->line, "another PART is %.80s too", label);
    }
    const char *name = arena_text(memory, label, (size_t)(mark - label));
    TRY(ALLOCATED(name, err));
    return ship_set_name(ship, index, name, label, err);
}

static status read_links(ksp_ship *ship, size_t index, error *err) {
    const config_entry *link = config_value(ship->pieces.items[index].node, "link");
    for (; link; link = config_next(link)) {
        size_t child = ship_find(ship, link->text);
        if (child == NO_PIECE) {
            return FAIL_ON_LINE(err, STATUS_INVALID, link->line, "there is no part %.*s to link to",
                                CONFIG_QUOTE(link->text));
        }
        ship_piece *piece = &ship->pieces.items[child];
        if (child == index || (piece->parent != child && piece->parent != index)) {
            return FAIL_ON_LINE(err, STATUS_INVALID, link->line, "%.*s is linked to %s",
                                CONFIG_QUOTE(link->text),
                                child == index ? "itself" : "two parents");
        }
        piece->parent = index;
        piece->parent_line = link->line;
    }
    return STATUS_OK;
}

static status refuse_missing(const ksp_ship *ship, text_list *missing, error *err) {
    TRY(ARENA_NEW(ship->importer->memory, missing->items, ship->pieces.count, err));
    size_t cases = 0;
    for (size_t i = 0; i < ship->pieces.count; i++) {
        if (!ship->pieces.items[i].config) {
            missing->items[cases++] = ship->structure.parts.items[i].name;
        }
    }
    text_sort(missing->items, cases);
    for (size_t i = 0; i < cases; i++) {
        if (i == 0 || strcmp(missing->items[i], missing->items[missing->count - 1]) != 0) {
            missing->items[missing->count++] = missing->items[i];
        }
    }
    const char *source = ship->importer->options->gamedata;
    if (cases > 0 && !source) {
        return INVALID(err, "",
                       "a craft states no masses or ratings, and no GameData was found for its "
                       "parts: give the game's with --gamedata DIR");
    }
    return cases == 0 ? STATUS_OK
                      : INVALID(err, "", "%s lacks %zu of the kinds of part in this craft", source,
                                missing->count);
}

/* A part that lists no resources has those of its config, as in the game. */
static status read_part(ksp_ship *ship, size_t index, vec3 origin, error *err) {
    ksp_importer *importer = ship->importer;
    const ship_piece *piece = &ship->pieces.items[index];
    part_record *part = &ship->structure.parts.items[index];
    double added = NAN;
    TRY(ship_set_pose(ship, index, "pos", "rot", origin, err));
    TRY(config_numbers(piece->node, "modMass", &added, 1, err));
    TRY(ship_set_box(ship, index,
                     rating_number(piece->config, "mass", NAN) + (isnan(added) ? 0 : added), err));
    double cost =
        rating_number(piece->config, "cost", NAN) + rating_number(piece->node, "modCost", 0);
    part->traits.cost = cost >= 0 && cost <= MOST_COST ? cost : NAN;
    json_writer meta = importer_begin_meta(importer);
    writer_member(&meta, "cid", strrchr(piece->label, '_') + 1);
    if (config_node(piece->node, "RESOURCE")) {
        TRY(ksp_read_tanks(importer, piece->node, &part->traits.resources, &meta, err));
    } else {
        TRY(ksp_read_rated_tanks(importer, piece->config, piece->node->line,
                                 &part->traits.resources, err));
    }
    return importer_end_meta(importer, &meta, &part->meta, err);
}

/* The editor's axes are kept, so that a rocket stands on its engines and a plane on its wheels. */
static status read_parts(ksp_ship *ship, error *err) {
    double first[3];
    TRY(config_numbers(ship->pieces.items[0].node, "pos", first, COUNT_OF(first), err));
    vec3 origin = vec3_is_finite(ksp_vector(first)) ? ksp_vector(first) : (vec3){0, 0, 0};
    for (size_t i = 0; i < ship->pieces.count; i++) {
        TRY(read_part(ship, i, origin, err));
    }
    return STATUS_OK;
}

static status describe(const ksp_ship *ship, design_record *design, error *err) {
    static const char *const kept[] = {"version", "type", "description", NULL};
    ksp_importer *importer = ship->importer;
    record_init(&DESIGN_RECORD, design);
    design->parts = ship->structure.parts;
    design->edges = ship->structure.graph.edges;
    design->pipes = ship->structure.graph.pipes;
    TRY(config_text(config_value(ship->node, "ship"), &design->name, importer->memory, err));
    TRY(importer_new_id(importer, &importer->vessel_ids, design->name, "craft", &design->id, err));
    json_writer meta = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &meta, ship->node, kept, err));
    findings_write(&importer->report, &meta);
    return importer_end_meta(importer, &meta, &design->meta, err);
}

static status read_craft(ksp_ship *ship, ksp_craft *craft, error *err) {
    if (!config_value(ship->node, "ship") || !config_node(ship->node, "PART")) {
        return FAIL_ON_LINE(err, STATUS_UNREADABLE, 1, "not a KSP craft: it has no %s",
                            config_value(ship->node, "ship") ? "PART" : "`ship`");
    }
    TRY(ksp_proofread(ship->node, &ship->importer->report, err));
    TRY(importer_read_gamedata(ship->importer, err));
    TRY(ship_start(ship, err));
    for (size_t i = 0; i < ship->pieces.count; i++) {
        TRY(read_name(ship, i, err));
    }
    for (size_t i = 0; i < ship->pieces.count; i++) {
        TRY(read_links(ship, i, err));
    }
    TRY(ship_join(ship, err));
    TRY(refuse_missing(ship, &craft->missing, err));
    TRY(read_parts(ship, err));
    TRY(ship_outfit(ship, err));
    craft->resources = ship->importer->save->resources;
    return describe(ship, &craft->design, err);
}

status ksp_import_craft(config_span text, const ksp_options *options, const save_record *target,
                        ksp_craft *craft, arena *memory, error *err) {
    save_record needs = {0};
    ksp_importer importer = importer_start(options, &needs, memory);
    importer.target = target;
    arena tree = {0};
    config_entry root;
    ksp_ship ship = {.importer = &importer, .node = &root, .is_craft = true};
    *craft = (ksp_craft){0};
    status result = config_parse(text.start, text.length, &root, &tree, err);
    if (result == STATUS_OK) {
        result = read_craft(&ship, craft, err);
    }
    /* A config that could not be read may be why a part is missing. */
    if (result == STATUS_OK || craft->missing.count > 0) {
        status told = findings_notes(&importer.report, &craft->notes, err);
        result = told == STATUS_OK ? result : told;
    }
    ship_release(&ship);
    importer_release(&importer);
    arena_release(&tree);
    return result;
}
