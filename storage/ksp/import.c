#include "storage/ksp/import.h"

#include "schema/builtin/builtin.h"
#include "storage/ksp/career/career.h"
#include "storage/ksp/parts.h"
#include "storage/ksp/placement.h"
#include "storage/ksp/proofread.h"
#include "storage/ksp/ratings.h"
#include "storage/ksp/resources.h"

#define STOCK_SYSTEM "kerbol"

static status find_game(const config_entry *root, const config_entry **game, error *err) {
    *game = config_node(root, "GAME");
    if (*game) {
        return STATUS_OK;
    }
    if (config_value(root, "ship") && config_node(root, "PART")) {
        return FAIL_ON_LINE(err, STATUS_UNREADABLE, 1,
                            "this is a KSP craft, and not a save: to import it as a design, give "
                            "its name the ending .craft");
    }
    return FAIL_ON_LINE(err, STATUS_UNREADABLE, 1, "not a KSP save: there is no GAME block");
}

static status refuse_principia(const config_entry *game, error *err) {
    const config_entry *node = ksp_scenario(game, "PrincipiaPluginAdapter");
    if (node) {
        return FAIL_ON_LINE(err, STATUS_INVALID, node->line,
                            "the save uses Principia, which keeps its own paths for vessels and "
                            "planets; only patched conics are read");
    }
    return STATUS_OK;
}

static status read_time(const config_entry *flight, double *time, error *err) {
    TRY(config_required_number(flight, "UT", time, err));
    if (!(fabs(*time) <= TIME_LIMIT)) {
        return FAIL_ON_LINE(err, STATUS_INVALID, config_value(flight, "UT")->line,
                            "UT must be a time within 1e13 s of the epoch, not %g", *time);
    }
    return STATUS_OK;
}

static status describe_vessel(ksp_importer *importer, const config_entry *node, size_t index,
                              const char **meta, error *err) {
    static const char *const kept[] = {"pid", "persistentId", "type", "sit", "landedAt", NULL};
    json_writer writer = importer_begin_meta(importer);
    writer_key(&writer, "index");
    writer_number(&writer, (double)index);
    TRY(importer_copy_values(importer, &writer, node, kept, err));
    return importer_end_meta(importer, &writer, meta, err);
}

/* An asteroid that nobody tracks is lost at the end of its lifetime, or at once if that is past. */
static void mark_expendable(const ksp_importer *importer, const config_entry *node,
                            vessel_record *vessel) {
    const config_entry *discovery = config_node(node, "DISCOVERY");
    double end = rating_number(discovery, "lastObservedTime", NAN) +
                 rating_number(discovery, "lifetime", NAN);
    vessel->expendable = ksp_is_expendable(node);
    if (vessel->expendable && rating_is(discovery, "state", "1") && end <= TIME_LIMIT) {
        vessel->expires = fmax(end, nextafter(importer->time, INFINITY));
    }
}

static status set_aside(ksp_importer *importer, set_aside_vessel vessel, error *err) {
    TRY(ARENA_GROW(importer->memory, importer->set_aside, err));
    importer->set_aside.items[importer->set_aside.count++] = vessel;
    return findings_add(&importer->report, FINDING_LEFT_OUT, vessel.line,
                        arena_format(importer->memory, "%s (\"%s\", line %d: %s)", vessel.id,
                                     vessel.name ? vessel.name : "", vessel.line, vessel.cause),
                        err);
}

/* The game itself saves vessels that are nowhere. One of those does not cost the user the rest. */
static status read_vessel(ksp_importer *importer, const config_entry *node, size_t index,
                          error *err) {
    archived_vessel *entry = &importer->archive->vessels.items[importer->archive->vessels.count];
    vessel_record *vessel = &entry->vessel;
    const char *pid = NULL;
    const char *fault = NULL;
    record_init(&ARCHIVED_VESSEL, entry);
    TRY(config_text(config_value(node, "pid"), &pid, importer->memory, err));
    TRY(importer_new_id(importer, &importer->vessel_ids, pid, "vessel", &vessel->id, err));
    TRY(config_text(config_value(node, "name"), &vessel->name, importer->memory, err));
    TRY(ksp_place_vessel(importer, node, &vessel->anchor, &fault, err));
    fault = config_node(node, "PART") ? fault : "it has no parts";
    if (fault) {
        return set_aside(
            importer, (set_aside_vessel){vessel->id, vessel->name, fault, index, node->line}, err);
    }
    vessel->launched = importer->time;
    mark_expendable(importer, node, vessel);
    importer->vessel_nodes[importer->archive->vessels.count++] = node;
    TRY(describe_vessel(importer, node, index, &vessel->meta, err));
    return ksp_read_structure(importer, node, vessel->id, &entry->structure, err);
}

static status read_vessels(ksp_importer *importer, const config_entry *flight, error *err) {
    const config_entry *node = config_node(flight, "VESSEL");
    TRY(ARENA_NEW(importer->memory, importer->archive->vessels.items, config_count(node), err));
    TRY(ARENA_NEW(importer->memory, importer->vessel_nodes, config_count(node), err));
    for (size_t index = 0; node; node = config_next(node), index++) {
        TRY(read_vessel(importer, node, index, err));
    }
    return STATUS_OK;
}

static void write_set_aside(const ksp_importer *importer, json_writer *writer) {
    writer_key(writer, "left_out");
    writer_begin_array(writer);
    for (size_t i = 0; i < importer->set_aside.count; i++) {
        const set_aside_vessel *vessel = &importer->set_aside.items[i];
        writer_begin_object(writer);
        writer_key(writer, "index");
        writer_number(writer, (double)vessel->index);
        writer_member(writer, "id", vessel->id);
        writer_member(writer, "name", vessel->name);
        writer_member(writer, "cause", vessel->cause);
        writer_end_object(writer);
    }
    writer_end_array(writer);
}

static status describe_save(ksp_importer *importer, config_span source, const config_entry *game,
                            error *err) {
    static const char *const kept[] = {"version", "Mode", NULL};
    save_record *save = &importer->archive->save;
    char hash[KSP_HASH_SIZE];
    ksp_hash(source, hash);
    save->system.record = importer->options->system;
    save->system.name = save->system.record ? NULL : STOCK_SYSTEM;
    save->time = (moment){importer->time, MOMENT_FROM_EPOCH};
    save->settings.rails_drag = false;
    TRY(config_text(config_value(game, "Title"), &save->name, importer->memory, err));
    json_writer writer = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &writer, game, kept, err));
    writer_member(&writer, "sha256", hash);
    ksp_write_resource_names(importer, &writer);
    write_set_aside(importer, &writer);
    findings_write(&importer->report, &writer);
    return importer_end_meta(importer, &writer, &save->meta, err);
}

static status read_game(ksp_importer *importer, const config_entry *root, text_list *notes,
                        error *err) {
    const config_entry *game = NULL;
    TRY(find_game(root, &game, err));
    TRY(refuse_principia(game, err));
    const config_entry *flight = config_node(game, "FLIGHTSTATE");
    if (!flight) {
        return FAIL_ON_LINE(err, STATUS_INVALID, game->line, "this GAME has no FLIGHTSTATE");
    }
    TRY(read_time(flight, &importer->time, err));
    TRY(ksp_check_system(importer, flight, err));
    TRY(ksp_proofread(flight, &importer->report, err));
    TRY(importer_read_gamedata(importer, err));
    TRY(read_vessels(importer, flight, err));
    TRY(ksp_read_standing(importer, game, err));
    TRY(ksp_read_roster(importer, game, err));
    TRY(ksp_read_alarms(importer, game, err));
    TRY(describe_save(importer, config_file(root), game, err));
    return findings_notes(&importer->report, notes, err);
}

status ksp_import_document(const config_entry *root, const ksp_options *options,
                           archive_record *archive, text_list *notes, arena *memory, error *err) {
    system_record stock;
    record_init(&ARCHIVE_RECORD, archive);
    *notes = (text_list){0};
    TRY(options->system ? STATUS_OK : builtin_system(STOCK_SYSTEM, &stock, memory, err));

    ksp_importer importer = importer_start(options, &archive->save, memory);
    importer.system = options->system ? options->system : &stock;
    importer.archive = archive;
    status result = read_game(&importer, root, notes, err);
    importer_release(&importer);
    return result;
}

status ksp_import(config_span text, const ksp_options *options, archive_record *archive,
                  text_list *notes, arena *memory, error *err) {
    arena tree = {0};
    config_entry root;
    status result = config_parse(text.start, text.length, &root, &tree, err);
    if (result == STATUS_OK) {
        result = ksp_import_document(&root, options, archive, notes, memory, err);
    }
    arena_release(&tree);
    return result;
}

void ksp_hash(config_span text, char hash[KSP_HASH_SIZE]) {
    hash_of(text.start, text.length, hash);
}
