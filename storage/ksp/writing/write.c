#include "storage/ksp/writing/write.h"

#include <string.h>

#include "schema/base/encoding.h"
#include "schema/base/number.h"
#include "schema/base/text.h"
#include "schema/builtin/builtin.h"
#include "storage/ksp/ratings.h"
#include "storage/ksp/writing/amounts.h"
#include "storage/ksp/writing/matching.h"
#include "storage/ksp/writing/orbit.h"
#include "storage/ksp/writing/removal.h"

static bool began_burn_at(const saved_vessel *vessel, double time) {
    for (size_t i = 0; i < vessel->events.count; i++) {
        const event_record *event = &vessel->events.items[i];
        if (event->type == EVENT_BURN_STARTED && event->time == time) {
            return true;
        }
    }
    return false;
}

/* Warns if the planned command for the node at `index` failed. */
static status check_node(ksp_writer *writer, const saved_vessel *vessel, size_t index, bool *failed,
                         error *err) {
    for (size_t i = 0; i < vessel->events.count; i++) {
        const event_record *event = &vessel->events.items[i];
        if (event->type == EVENT_COMMAND_FAILED && index_in_id(event->command, "node-") == index) {
            *failed = true;
            return vessel_warn(
                writer, vessel,
                arena_format(writer->memory, "missed a manoeuvre: it %s", event->message), err);
        }
    }
    return STATUS_OK;
}

static status remove_flown_nodes(ksp_writer *writer, const saved_vessel *vessel, error *err) {
    const config_entry *node = rating_node(config_node(vessel->node, "FLIGHTPLAN"), "MANEUVER");
    for (size_t index = 0; node && vessel->events.count > 0; node = config_next(node), index++) {
        double time = NAN;
        bool failed = false;
        TRY(config_numbers(node, "UT", &time, 1, err));
        TRY(check_node(writer, vessel, index, &failed, err));
        if (!failed && began_burn_at(vessel, time)) {
            TRY(patch_remove(&writer->patch, node, err));
            writer->changes->nodes++;
        }
    }
    return STATUS_OK;
}

static status warn_of_unwritten(ksp_writer *writer, const saved_vessel *vessel, error *err) {
    const char *name = vessel->archived->vessel.name;
    if (name && vessel->name[0] && !text_equal(name, vessel->name)) {
        TRY(vessel_warn(writer, vessel, "was renamed, and keeps its old name in the game", err));
    }
    if (vessel_event(vessel, EVENT_CREW_LOST)) {
        TRY(vessel_warn(writer, vessel, "lost crew to a shortage; in the game they live", err));
    }
    return vessel_event(vessel, EVENT_STAGED)
               ? vessel_warn(writer, vessel, "fired a stage, which in the game is still to fire",
                             err)
               : STATUS_OK;
}

static status write_vessel(ksp_writer *writer, saved_vessel *vessel, error *err) {
    TRY(removal_consider(writer, vessel, err));
    if (vessel->removed) {
        return STATUS_OK;
    }
    TRY(orbit_write(writer, vessel, err));
    TRY(remove_flown_nodes(writer, vessel, err));
    TRY(amounts_write(writer, vessel, err));
    return warn_of_unwritten(writer, vessel, err);
}

static const config_entry *flight_state_of(const config_entry *root) {
    return rating_node(config_node(root, "GAME"), "FLIGHTSTATE");
}

static status check_origin(const ksp_writer *writer, error *err) {
    char wanted[KSP_HASH_SIZE];
    char found[KSP_HASH_SIZE];
    TRY(ksp_origin(&writer->archive->save, wanted, err));
    ksp_hash(config_file(writer->root), found);
    return writer->flight && strcmp(wanted, found) == 0
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT, "this is not the file that the save was imported from");
}

static status find_system(ksp_writer *writer, error *err) {
    const save_record *save = &writer->archive->save;
    system_record *named = NULL;
    if (save->system.record) {
        writer->system = save->system.record;
        return STATUS_OK;
    }
    TRY(ARENA_NEW(writer->memory, named, 1, err));
    writer->system = named;
    return builtin_system(save->system.name ? save->system.name : DEFAULT_SYSTEM, named,
                          writer->memory, err);
}

static status write_time(ksp_writer *writer, error *err) {
    TRY(config_required_number(writer->flight, "UT", &writer->from, err));
    const config_entry *value = config_value(writer->flight, "UT");
    if (!(writer->now >= writer->from)) {
        return FAIL_ON_LINE(err, STATUS_CONFLICT, value->line, "UT would go back, to %s",
                            number_format(writer->now).text);
    }
    writer->changes->from = writer->from;
    writer->changes->to = writer->now;
    return patch_number(&writer->patch, value, writer->now, err);
}

static size_t count_children(const config_entry *node) {
    size_t count = 0;
    for (const config_entry *child = node->first; child; child = child->next) {
        count++;
    }
    return count;
}

static bool is_same_vessel(const config_entry *a, const config_entry *b) {
    const config_entry *first = config_value(a, "pid");
    const config_entry *second = config_value(b, "pid");
    bool same_pid = rating_same(first, second) || (!first && !second);
    return same_pid && config_count(config_node(a, "PART")) == config_count(config_node(b, "PART"));
}

/* Reads the result as a stranger would, so that a fault in this folder cannot reach a career. */
static status verify(const ksp_writer *writer, config_span text, arena *scratch, error *err) {
    config_entry root;
    double time = NAN;
    TRY(config_parse(text.start, text.length, &root, scratch, err));
    const config_entry *flight = flight_state_of(&root);
    TRY(flight ? config_numbers(flight, "UT", &time, 1, err) : STATUS_OK);
    bool is_sound = flight && time == writer->now &&
                    count_children(config_node(&root, "GAME")) == count_children(writer->game);
    const config_entry *node = is_sound ? config_node(flight, "VESSEL") : NULL;
    for (size_t i = 0; is_sound && i < writer->vessels.count; i++) {
        const saved_vessel *vessel = &writer->vessels.items[i];
        if (!vessel->removed) {
            is_sound = node && is_same_vessel(node, vessel->node);
            TRY(is_sound && vessel->new_path ? orbit_verify(writer, vessel, node, err) : STATUS_OK);
            node = is_sound ? config_next(node) : NULL;
        }
    }
    return is_sound && !node
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT, "the patched save does not read back as it should");
}

static status gather_edits(ksp_writer *writer, error *err) {
    TRY(check_origin(writer, err));
    TRY(writer->with_resources ? ksp_check_bookkeepers(writer->root, err) : STATUS_OK);
    TRY(find_system(writer, err));
    TRY(write_time(writer, err));
    TRY(match_vessels(writer, err));
    for (size_t i = 0; i < writer->vessels.count; i++) {
        saved_vessel *vessel = &writer->vessels.items[i];
        TRY(vessel->left_out ? STATUS_OK : write_vessel(writer, vessel, err));
    }
    return removal_mend_references(writer, err);
}

static status write_edited(ksp_writer *writer, buffer *out, error *err) {
    config_span file = config_file(writer->root);
    encoding form = encoding_detect(file.start, file.length);
    if (form == ENCODING_UTF8) {
        return patch_apply(&writer->patch, out, err);
    }
    buffer utf8 = {0};
    status result = patch_apply(&writer->patch, &utf8, err);
    if (result == STATUS_OK) {
        result = encoding_from_utf8(utf8.bytes, utf8.length, form, out, err);
    }
    buffer_release(&utf8);
    return result;
}

status ksp_write(const config_entry *root, const archive_record *archive, bool with_resources,
                 buffer *out, ksp_changes *changes, arena *memory, error *err) {
    ksp_writer writer = {.archive = archive,
                         .root = root,
                         .game = config_node(root, "GAME"),
                         .flight = flight_state_of(root),
                         .now = archive->save.time.seconds,
                         .with_resources = with_resources,
                         .patch = {.source = root->text, .memory = memory},
                         .changes = changes,
                         .memory = memory};
    size_t start = out->length;
    *changes = (ksp_changes){0};
    TRY(gather_edits(&writer, err));
    TRY(write_edited(&writer, out, err));
    arena scratch = {0};
    status result =
        verify(&writer, (config_span){out->bytes + start, out->length - start}, &scratch, err);
    arena_release(&scratch);
    return result;
}
