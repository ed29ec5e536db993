#include "tools/cli/ksp/save_file.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/base/text.h"
#include "schema/records/limits.h"
#include "tools/cli/command.h"
#include "tools/cli/ksp/game.h"

static const double NANOSECONDS = 1e9;

static status find_real_path(const char *name, char real[PATH_MAX], error *err) {
    char parent[PATH_MAX], base[PATH_MAX], real_parent[PATH_MAX];
    if (realpath(name, real)) {
        return STATUS_OK;
    }
    if (errno != ENOENT || path_exists(name) || !name[0] || text_ends_with(name, "/")) {
        return error_from_system(err, "open", name);
    }
    TRY(path_format(parent, err, "%s", name));
    TRY(path_format(base, err, "%s", name));
    const char *folder = dirname(parent);
    if (!realpath(folder, real_parent)) {
        return error_from_system(err, "open the folder", folder);
    }
    return path_format(real, err, "%s/%s", real_parent, basename(base));
}

status save_file_locate(save_file *file, const char *name, error *err) {
    char real[PATH_MAX];
    TRY(find_real_path(name, real, err));
    file->name = name;
    file->exists = stat(real, &file->facts) == 0;
    if (file->exists && !S_ISREG(file->facts.st_mode)) {
        return INVALID(err, "", "%s is not a plain file", name);
    }
    TRY(ALLOCATED(file->path = arena_text(file->memory, real, strlen(real)), err));
    return ALLOCATED(file->folder = arena_format(file->memory, "%s" SIDECAR_ENDING, real), err);
}

status save_file_require(const save_file *file, error *err) {
    errno = ENOENT;
    return file->exists ? STATUS_OK : error_from_system(err, "open", file->name);
}

static status lock_path_of(const save_file *file, char path[PATH_MAX], error *err) {
    return path_format(path, err, "%s/run", file->folder);
}

status save_file_claim(save_file *file, error *err) {
    char path[PATH_MAX];
    TRY(game_check_closed(PROCESS_FOLDER, file->path, err));
    TRY(lock_path_of(file, path, err));
    TRY(folder_create(file->folder, err));
    status result = ownership_take(path, "", OWNER_PATIENCE, &file->lock, err);
    if (result != STATUS_OK) {
        error_in(err, "%s", file->name);
    }
    return result;
}

/* The time of change is taken last, so that it is never older than the bytes. */
status save_file_read_text(save_file *file, error *err) {
    file->exists = path_exists(file->path);
    if (!file->exists) {
        return STATUS_OK;
    }
    TRY(file_read(file->path, MOST_IMPORT_BYTES, &file->text, err));
    ksp_hash(span_of(&file->text), file->hash);
    return stat(file->path, &file->facts) == 0 ? STATUS_OK
                                               : error_from_system(err, "open", file->name);
}

status save_file_read_state(save_file *file, error *err) {
    return sidecar_read_state(file->folder, file->hash, &file->state, file->memory, err);
}

status save_file_read_log(const save_file *file, double now, event_list *log, error *err) {
    double until = isnan(file->state.last.to) ? -INFINITY : fmin(now, file->state.last.to);
    return sidecar_read_log(file->folder, until, log, file->memory, err);
}

double save_file_counted_until(const save_file *file) {
    struct timespec saved = file->facts.st_mtim;
    return fmax(file->exists ? (double)saved.tv_sec + (double)saved.tv_nsec / NANOSECONDS : NAN,
                file->state.last.counted_until);
}

static status check_unchanged(const save_file *file, error *err) {
    TRY(game_check_closed(PROCESS_FOLDER, file->path, err));
    if (file->exists ? file_holds(file->path, &file->text) : !path_exists(file->path)) {
        return STATUS_OK;
    }
    return FAIL(err, STATUS_BUSY, "%s was not written: it has changed since it was read",
                file->name);
}

static status back_up(save_file *file, error *err) {
    backup made;
    bool by_game = !text_equal(file->hash, file->state.last.sha256);
    TRY(backups_add(file->folder, &file->text, &file->facts, by_game, &made, file->memory, err));
    file->backup = made.path;
    return STATUS_OK;
}

static void warn(const error *err) {
    char text[ERROR_TEXT_SIZE];
    report_line("warning: the save was written, but then: ", error_describe(err, text));
}

static status commit(save_file *file, const char *staged, run_record *run, const event_list *log,
                     error *err) {
    sidecar_state state = file->state;
    state.pending = run;
    TRY(log ? sidecar_write_log(file->folder, *log, err) : STATUS_OK);
    TRY(sidecar_write_state(file->folder, &state, err));
    TRY(check_unchanged(file, err));
    if (rename(staged, file->path) != 0) {
        return error_from_system(err, "replace", file->name);
    }
    /* To fail from here on would invite a second run, and so count the time twice. */
    error late;
    file->state.last = *run;
    if (file_sync_entry(file->path, &late) != STATUS_OK ||
        sidecar_write_state(file->folder, &file->state, &late) != STATUS_OK) {
        warn(&late);
    }
    return STATUS_OK;
}

/* The new file is dated to the instant that was counted to, so the run's own length is not lost. */
static status stage(const save_file *file, const char *staged, const buffer *content, double now,
                    error *err) {
    struct stat like = file->facts;
    like.st_mtim = (struct timespec){(time_t)floor(now), (long)((now - floor(now)) * NANOSECONDS)};
    return file_stage(staged, content, file->exists ? &like : NULL, err);
}

/* If the run is no export, it does not alter which export the file is. */
static status record_only(save_file *file, run_record run, const event_list *log, error *err) {
    const run_record *last = &file->state.last;
    run.sha256 = last->sha256;
    if (!run.origin) {
        run.origin = last->origin;
        run.save = last->save;
    }
    file->state.last = run;
    TRY(log ? sidecar_write_log(file->folder, *log, err) : STATUS_OK);
    return sidecar_write_state(file->folder, &file->state, err);
}

status save_file_replace(save_file *file, const buffer *content, run_record run,
                         const event_list *log, error *err) {
    char staged[PATH_MAX];
    char hash[KSP_HASH_SIZE];
    double now = run.counted_until;
    run.counted_until = fmax(now, save_file_counted_until(file));
    TRY(buffer_check(content, err));
    ksp_hash(span_of(content), hash);
    TRY(check_unchanged(file, err));
    if (text_equal(hash, file->hash)) {
        return record_only(file, run, log, err);
    }
    TRY(ALLOCATED(run.sha256 = arena_text(file->memory, hash, strlen(hash)), err));
    TRY(path_format(staged, err, "%s.new", file->folder));
    TRY(file->exists ? back_up(file, err) : STATUS_OK);
    TRY(stage(file, staged, content, now, err));
    status result = commit(file, staged, &run, log, err);
    if (result != STATUS_OK) {
        file_remove(staged, &(error){0});
    }
    return result;
}

void save_file_prune(save_file *file) {
    error late;
    if (file->backup &&
        backups_prune(file->folder, file->state.keep, file->memory, &late) != STATUS_OK) {
        warn(&late);
    }
}

/* A sidecar that holds nothing goes, so that a refused file has nothing left beside it. */
void save_file_close(save_file *file) {
    char path[PATH_MAX];
    if (file->lock.held && lock_path_of(file, path, &(error){0}) == STATUS_OK) {
        ownership_release(path, &file->lock);
        rmdir(file->folder);
    }
    buffer_release(&file->text);
}
