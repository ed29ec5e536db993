#include "tools/cli/ksp/restore.h"

#include <stdlib.h>
#include <string.h>

#include "schema/base/number.h"
#include "schema/base/terminal.h"
#include "schema/base/text.h"
#include "schema/base/units.h"
#include "schema/codec/writer.h"
#include "schema/records/limits.h"
#include "storage/ksp/values.h"
#include "tools/cli/display/table.h"
#include "tools/cli/ksp/reading.h"

static status parse_time(const buffer *text, double *time, arena *tree, error *err) {
    config_entry root;
    TRY(config_parse(buffer_text(text), text->length, &root, tree, err));
    const config_entry *game = config_node(&root, "GAME");
    const config_entry *flight = game ? config_node(game, "FLIGHTSTATE") : NULL;
    TRY(flight ? config_numbers(flight, "UT", time, 1, err) : STATUS_OK);
    return flight && fabs(*time) <= TIME_LIMIT
               ? STATUS_OK
               : FAIL(err, STATUS_UNREADABLE, "not a KSP save: it has no FLIGHTSTATE with a UT");
}

/* Reads a backup and its UT, and refuses one that is not a whole save. */
static status read_backup(const backup *copy, buffer *text, double *time, error *err) {
    arena tree = {0};
    *time = NAN;
    buffer_clear(text);
    TRY(file_read(copy->path, MOST_IMPORT_BYTES, text, err));
    status result = parse_time(text, time, &tree, err);
    arena_release(&tree);
    if (result != STATUS_OK) {
        error_in(err, "%s", copy->path);
    }
    return result;
}

static const char *author_of(const backup *copy) {
    return copy->by_game ? "game" : "vesseld";
}

static void encode_backup(json_writer *writer, const backup *copy, double time) {
    writer_key(writer, "number");
    writer_number(writer, (double)copy->number);
    writer_member(writer, "name", copy->name);
    writer_member(writer, "written_by", author_of(copy));
    writer_key(writer, "time");
    writer_number(writer, time);
}

static void encode_list(buffer *out, backup_list backups, const double *times) {
    json_writer writer = {.out = out};
    writer_begin_object(&writer);
    writer_key(&writer, "items");
    writer_begin_array(&writer);
    for (size_t i = 0; i < backups.count; i++) {
        writer_begin_object(&writer);
        encode_backup(&writer, &backups.items[i], times[i]);
        writer_end_object(&writer);
    }
    writer_end_array(&writer);
    writer_member(&writer, "next", NULL);
    writer_end_object(&writer);
    buffer_append_text(out, "\n");
}

static void tabulate_list(buffer *out, backup_list backups, const double *times) {
    static const char *const headings[] = {">NUMBER", "TIME", "WRITTEN BY", "NAME", NULL};
    table grid = {.headings = headings};
    for (size_t i = 0; i < backups.count; i++) {
        table_add(&grid, number_format((double)backups.items[i].number).text);
        table_add(&grid, isnan(times[i]) ? "damaged" : units_duration(times[i]).text);
        table_add(&grid, author_of(&backups.items[i]));
        table_add(&grid, backups.items[i].name);
    }
    table_finish(&grid, "no backups\n", out);
}

status ksp_list_backups(invocation *call, const char *name, error *err) {
    save_file file = {.memory = &call->memory};
    backup_list backups;
    double *times = NULL;
    TRY(save_file_locate(&file, name, err));
    TRY(backups_list(file.folder, &backups, file.memory, err));
    TRY(backups.count > 0 ? STATUS_OK : save_file_require(&file, err));
    TRY(ARENA_NEW(file.memory, times, backups.count, err));
    buffer text = {0};
    for (size_t i = 0; i < backups.count; i++) {
        if (read_backup(&backups.items[i], &text, &times[i], &(error){0}) != STATUS_OK) {
            times[i] = NAN;
        }
    }
    buffer_release(&text);
    (call->json ? encode_list : tabulate_list)(&call->out, backups, times);
    return STATUS_OK;
}

static bool is_called(const backup *copy, const char *wanted) {
    const char *slash = strrchr(wanted, '/');
    char *end = NULL;
    return (strtoll(wanted, &end, 10) == copy->number && wanted[0] && !*end) ||
           text_equal(slash ? slash + 1 : wanted, copy->name);
}

static status choose(const save_file *file, const char *wanted, backup *chosen, error *err) {
    backup_list backups;
    TRY(backups_list(file->folder, &backups, file->memory, err));
    for (size_t i = 0; i < backups.count; i++) {
        *chosen = backups.items[i];
        if (wanted ? is_called(chosen, wanted) : !file_holds(chosen->path, &file->text)) {
            return STATUS_OK;
        }
    }
    if (wanted) {
        return FAIL(err, STATUS_NOT_FOUND, "%s has no backup \"%.80s\"; --list shows them",
                    file->name, wanted);
    }
    return FAIL(err, STATUS_NOT_FOUND, "%s has no backup%s", file->name,
                backups.count > 0 ? " that differs from it" : "s");
}

static void report(invocation *call, const save_file *file, const backup *chosen, double time) {
    buffer *out = &call->out;
    json_writer writer = {.out = out};
    if (call->json) {
        writer_begin_object(&writer);
        encode_backup(&writer, chosen, time);
        writer_member(&writer, "backup", file->backup);
        writer_end_object(&writer);
    } else {
        buffer_append_text(out, "restored ");
        terminal_append(out, file->name, TERMINAL_ANY_WIDTH);
        buffer_append_format(out, " to %s from ", units_duration(time).text);
        terminal_append(out, chosen->name, TERMINAL_ANY_WIDTH);
        buffer_append_text(out, file->backup ? "; what it replaced is now the newest backup" : "");
    }
    buffer_append_text(out, "\n");
}

/* Nothing is rotated out, and the clock starts from now, so that the next catch-up does not do
 * again what has just been undone. */
static status restore(invocation *call, save_file *file, const char *wanted, buffer *text,
                      error *err) {
    backup chosen;
    double time = NAN;
    error damage;
    char cause[ERROR_TEXT_SIZE];
    TRY(save_file_claim(file, err));
    TRY(save_file_read_text(file, err));
    if (save_file_read_state(file, &damage) != STATUS_OK) {
        report_line("warning: the clock is begun afresh: ", error_describe(&damage, cause));
    }
    TRY(choose(file, wanted, &chosen, err));
    TRY(read_backup(&chosen, text, &time, err));
    run_record run = {.counted_until = calendar_clock(), .from = file->state.last.from, .to = time};
    TRY(save_file_replace(file, text, run, NULL, err));
    report(call, file, &chosen, time);
    return STATUS_OK;
}

status ksp_restore(invocation *call, const char *name, const char *wanted, error *err) {
    save_file file = {.memory = &call->memory};
    buffer text = {0};
    status result = save_file_locate(&file, name, err);
    if (result == STATUS_OK) {
        result = restore(call, &file, wanted, &text, err);
    }
    buffer_release(&text);
    save_file_close(&file);
    return result;
}
