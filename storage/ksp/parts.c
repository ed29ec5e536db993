#include "storage/ksp/parts.h"

#include "schema/records/limits.h"
#include "storage/ksp/outfit/outfit.h"
#include "storage/ksp/resources.h"

static status write_crew(ksp_importer *importer, const config_entry *node, json_writer *meta,
                         error *err) {
    const config_entry *member = config_value(node, "crew");
    if (!member) {
        return STATUS_OK;
    }
    writer_key(meta, "crew");
    writer_begin_array(meta);
    for (; member; member = config_next(member)) {
        const char *name = NULL;
        TRY(config_text(member, &name, importer->memory, err));
        writer_text(meta, name);
    }
    writer_end_array(meta);
    return STATUS_OK;
}

static status read_contents(ksp_importer *importer, const config_entry *node, part_record *part,
                            error *err) {
    static const char *const kept[] = {"uid", "cid", "persistentId", NULL};
    json_writer meta = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &meta, node, kept, err));
    TRY(write_crew(importer, node, &meta, err));
    TRY(ksp_read_tanks(importer, node, &part->traits.resources, &meta, err));
    return importer_end_meta(importer, &meta, &part->meta, err);
}

static status read_parent(ship_piece *piece, size_t count, error *err) {
    double parent = NAN;
    TRY(config_required_number(piece->node, "parent", &parent, err));
    piece->parent_line = config_value(piece->node, "parent")->line;
    if (!(parent >= 0 && parent < (double)count && parent == floor(parent))) {
        return FAIL_ON_LINE(err, STATUS_INVALID, piece->parent_line,
                            "there is no part %g to be the parent: the vessel has parts 0 to %zu",
                            parent, count - 1);
    }
    piece->parent = (size_t)parent;
    return STATUS_OK;
}

static status read_part(ksp_ship *ship, size_t index, error *err) {
    ksp_importer *importer = ship->importer;
    ship_piece *piece = &ship->pieces.items[index];
    const char *name = NULL;
    double tonnes = NAN;
    TRY(config_text(config_value(piece->node, "name"), &name, importer->memory, err));
    TRY(ship_set_name(ship, index, name, arena_format(importer->memory, "%zu", index), err));
    if (!piece->config) {
        TRY(findings_add(&importer->report, FINDING_UNRATED_PART, piece->node->line,
                         name ? name : "(no name)", err));
    }
    TRY(ship_set_pose(ship, index, "position", "rotation", (vec3){0, 0, 0}, err));
    TRY(config_numbers(piece->node, "mass", &tonnes, 1, err));
    TRY(ship_set_box(ship, index, tonnes, err));
    TRY(read_contents(importer, piece->node, &ship->structure.parts.items[index], err));
    return read_parent(piece, ship->pieces.count, err);
}

static status copy_structure(const structure_record *plain, structure_record *copy, arena *memory,
                             error *err) {
    *copy = *plain;
    TRY(ARENA_NEW(memory, copy->parts.items, plain->parts.count, err));
    TRY(ARENA_NEW(memory, copy->graph.edges.items, plain->graph.edges.count, err));
    for (size_t i = 0; i < plain->parts.count; i++) {
        copy->parts.items[i] = plain->parts.items[i];
    }
    for (size_t i = 0; i < plain->graph.edges.count; i++) {
        copy->graph.edges.items[i] = plain->graph.edges.items[i];
    }
    return STATUS_OK;
}

static status outfit_and_check(ksp_ship *ship, error *err) {
    const ksp_importer *importer = ship->importer;
    TRY(ship_outfit(ship, err));
    if (ship->structure.graph.edges.count > MOST_EDGES) {
        return FAIL(err, STATUS_TOO_LARGE, "it is past the limit of %d edges", MOST_EDGES);
    }
    ksp_check *check = importer->options->check;
    return check ? check(importer->save, &ship->structure, err) : STATUS_OK;
}

/* One mod's odd numbers do not cost the user the vessel. */
static status read_ship(ksp_ship *ship, const char *id, structure_record *structure, error *err) {
    ksp_importer *importer = ship->importer;
    TRY(ship_start(ship, err));
    for (size_t i = 0; i < ship->pieces.count; i++) {
        TRY(read_part(ship, i, err));
    }
    TRY(ship_join(ship, err));
    TRY(copy_structure(&ship->structure, structure, importer->memory, err));
    error refusal = {0};
    status result = outfit_and_check(ship, &refusal);
    if (result == STATUS_OK) {
        *structure = ship->structure;
        return STATUS_OK;
    }
    TRY(ALLOCATED(result != STATUS_NO_MEMORY, err));
    char cause[ERROR_TEXT_SIZE];
    return findings_add(
        &importer->report, FINDING_PLAIN_VESSEL, ship->node->line,
        arena_format(importer->memory, "%s (%s)", id, error_describe(&refusal, cause)), err);
}

status ksp_read_structure(ksp_importer *importer, const config_entry *node, const char *id,
                          structure_record *structure, error *err) {
    ksp_ship ship = {.importer = importer, .node = node};
    status result = read_ship(&ship, id, structure, err);
    ship_release(&ship);
    return result;
}
