/* A KSP save on disk, with its sidecar. Advance, export and restore all replace one through here,
 * and so behind the same guards.
 *
 * A replacement is: back up the old bytes; stage the new; write the log, and the run as pending;
 * look again for the game and for a change; rename; confirm the run. The rename is the commit. Up
 * to it the pending hash matches nothing, and the new events lie past the file's time, so a crash
 * on either side leaves a whole save and a clock that agrees with it. */
#ifndef TOOLS_CLI_KSP_SAVE_FILE_H
#define TOOLS_CLI_KSP_SAVE_FILE_H

#include "storage/ksp/import.h"
#include "storage/ownership.h"
#include "tools/cli/ksp/backups.h"
#include "tools/cli/ksp/sidecar.h"

/* Start one as (save_file){.memory = ...}, and end with save_file_close, whatever has failed. */
typedef struct save_file {
    const char *name;   /* As it was typed. */
    const char *path;   /* With links followed. */
    const char *folder; /* The sidecar. */
    bool exists;
    buffer text;
    char hash[KSP_HASH_SIZE];
    struct stat facts;
    sidecar_state state;
    const char *backup; /* The path of the copy that save_file_replace made. */
    ownership lock;
    arena *memory;
} save_file;

/* Finds the file called `name`, which need not exist if its folder does. */
status save_file_locate(save_file *file, const char *name, error *err);

/* Refuses a file that is not there. */
status save_file_require(const save_file *file, error *err);

/* Gives STATUS_BUSY if the game is running or another run has the file; else holds it. */
status save_file_claim(save_file *file, error *err);

/* Reads the bytes, if there are any, and then the state. */
status save_file_read_text(save_file *file, error *err);
status save_file_read_state(save_file *file, error *err);

/* Reads what earlier runs logged, up to the file's time `now`. */
status save_file_read_log(const save_file *file, double now, event_list *log, error *err);

/* Returns the Unix time [s] of the game's last save or the last run, whichever is later. */
double save_file_counted_until(const save_file *file);

/* Puts `content` in place of a claimed file, and records `run` and, if not null, `log`. The hash
 * in `run` is filled in here, and its `counted_until` is the present. With no change in the bytes
 * only the records are written. Gives STATUS_BUSY if the game has started or the file has changed.
 * A failure means that the file is as it was. */
status save_file_replace(save_file *file, const buffer *content, run_record run,
                         const event_list *log, error *err);

/* Rotates the backups. It follows a replacement, so a failure is only worth a warning. */
void save_file_prune(save_file *file);

void save_file_close(save_file *file);

static inline config_span span_of(const buffer *text) {
    return (config_span){buffer_text(text), text->length};
}

#endif
