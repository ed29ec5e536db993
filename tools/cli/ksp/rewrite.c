#include "tools/cli/ksp/rewrite.h"

#include <stdlib.h>
#include <strings.h>

#include "schema/base/number.h"
#include "schema/base/terminal.h"
#include "schema/codec/decode.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/display/replies.h"

status rewrite_read_flags(invocation *call, rewrite *job, error *err) {
    const char *mode = flag_value(call, "resources");
    const char *keep = flag_value(call, "keep");
    char *end = NULL;
    job->with_resources = mode && strcasecmp(mode, "write") == 0;
    if (mode && !job->with_resources && strcasecmp(mode, "report") != 0) {
        return MISUSE(call, err, "--resources is report or write, not \"%.80s\"", mode);
    }
    job->keep = keep ? strtoll(keep, &end, 10) : 0;
    if (keep && (*end || job->keep < 1 || job->keep > MOST_KEEP)) {
        return MISUSE(call, err, "--keep is a whole number from 1 to %d, not \"%.80s\"", MOST_KEEP,
                      keep);
    }
    return STATUS_OK;
}

/* The parts of one vessel, as they are being brought up to date. */
typedef struct stocktaking {
    part_list parts;
    size_t seen;
    bool is_whole;
} stocktaking;

static void take_stock(json_t *item, void *context) {
    stocktaking *count = context;
    size_t place = count->seen++;
    count->is_whole = count->is_whole && place < count->parts.count &&
                      text_equal(count->parts.items[place].id, member_text(item, "id"));
    stock_list tanks =
        count->is_whole ? count->parts.items[place].traits.resources : (stock_list){0};
    for (size_t i = 0; i < tanks.count; i++) {
        const json_t *tank =
            json_object_get(json_object_get(item, "resources"), tanks.items[i].resource);
        tanks.items[i].amount = member_number(tank, "amount");
        count->is_whole = count->is_whole && !isnan(tanks.items[i].amount);
    }
}

/* An archive has each tank as it was at the start of its vessel's anchor. */
static status update_tanks(session *save, archived_vessel *archived, error *err) {
    stocktaking count = {archived->structure.parts, 0, true};
    const char *route = arena_format(&save->call->memory, "/vessels/%s/parts", archived->vessel.id);
    const char *target = NULL;
    TRY(ALLOCATED(route, err));
    TRY(session_target(save, route, &target, err));
    TRY(pages_visit(&save->link, target, take_stock, &count, err));
    return count.is_whole && count.seen == count.parts.count
               ? STATUS_OK
               : FAIL(err, STATUS_BUSY, "the vessel %s changed while it was being read",
                      archived->vessel.id);
}

/* A service may be moving the save on between the requests. */
static status check_time(session *save, double time, error *err) {
    json_t *reply = NULL;
    TRY(session_send(save, "GET", "", NULL, err));
    TRY(client_tree(&save->link, &reply, err));
    return member_number(reply, "time") == time
               ? STATUS_OK
               : FAIL(err, STATUS_BUSY,
                      "the save moved on while its amounts were being read; stop its clock first");
}

static bool has_burn(event_list events) {
    size_t i = 0;
    while (i < events.count && events.items[i].type != EVENT_BURN_STARTED) {
        i++;
    }
    return i < events.count;
}

status rewrite_fetch(session *save, rewrite *job, error *err) {
    archive_record *archive = &job->archive;
    bool has_updated = false;
    TRY(archives_export(&save->link, save->id, archive, &save->call->memory, err));
    if (archive->left_out.count > 0) { /* It would pass for one that was deleted. */
        return FAIL(err, STATUS_CONFLICT,
                    "the vessel %s is damaged; delete it, or restore a backup",
                    archive->left_out.items->id);
    }
    bool needs_tanks = job->with_resources || has_burn(archive->events);
    for (size_t i = 0; needs_tanks && i < archive->vessels.count; i++) {
        if (archive->vessels.items[i].vessel.anchor.economy) {
            TRY(update_tanks(save, &archive->vessels.items[i], err));
            has_updated = true;
        }
    }
    return has_updated ? check_time(save, archive->save.time.seconds, err) : STATUS_OK;
}

status rewrite_patch(invocation *call, rewrite *job, const config_entry *root, const char *name,
                     error *err) {
    status result = ksp_write(root, &job->archive, job->with_resources, &job->text, &job->changes,
                              &call->memory, err);
    if (result != STATUS_OK) {
        error_in(err, "%s", name);
    }
    return result;
}

status rewrite_commit(const rewrite *job, save_file *file, run_record run, const event_list *log,
                      error *err) {
    file->state.keep = job->keep > 0 ? job->keep : file->state.keep;
    TRY(save_file_replace(file, &job->text, run, log, err));
    save_file_prune(file);
    return STATUS_OK;
}

static bool was_written(const save_file *file) {
    return file && (file->backup || !file->exists);
}

static void encode_count(json_writer *writer, const char *key, int64_t count) {
    writer_key(writer, key);
    writer_number(writer, (double)count);
}

void rewrite_encode(const rewrite *job, const save_file *written, json_writer *writer) {
    const ksp_changes *changes = &job->changes;
    writer_member(writer, "written", was_written(written) ? written->path : NULL);
    writer_member(writer, "backup", written ? written->backup : NULL);
    writer_key(writer, "changes");
    writer_begin_object(writer);
    encode_count(writer, "orbits", changes->orbits);
    encode_count(writer, "tanks", changes->tanks);
    encode_count(writer, "nodes_flown", changes->nodes);
    encode_count(writer, "vessels_removed", changes->vessels);
    writer_end_object(writer);
    writer_key(writer, "warnings");
    writer_begin_array(writer);
    for (size_t i = 0; i < changes->warnings.count; i++) {
        writer_text(writer, changes->warnings.items[i]);
    }
    writer_end_array(writer);
}

static void describe_count(buffer *out, int64_t count, const char *noun, const char *fate) {
    if (count > 0) {
        buffer_append_format(out, ", %s %s", units_count((double)count, noun).text, fate);
    }
}

void rewrite_describe(const rewrite *job, const save_file *written, buffer *out) {
    const ksp_changes *changes = &job->changes;
    if (written && !was_written(written)) {
        terminal_append(out, written->name, TERMINAL_ANY_WIDTH);
        buffer_append_text(out, " is unchanged\n");
    } else {
        buffer_append_text(out, written ? "wrote " : "a dry run, so nothing was written");
        terminal_append(out, written ? written->name : "", TERMINAL_ANY_WIDTH);
        buffer_append_format(out, ": UT %s", number_format(changes->to).text);
        describe_count(out, changes->orbits, "orbit", "changed");
        describe_count(out, changes->tanks, "tank", "changed");
        describe_count(out, changes->nodes, "node", "flown");
        describe_count(out, changes->vessels, "vessel", "removed");
        buffer_append_text(out,
                           written && written->backup ? "; `vesseld restore` undoes it\n" : "\n");
    }
}

void rewrite_warn(const invocation *call, const rewrite *job) {
    for (size_t i = 0; i < job->changes.warnings.count && !call->quiet; i++) {
        report_line("warning: ", job->changes.warnings.items[i]);
    }
}
