/* FILE.vesseld/, which keeps what a KSP save has no place for: state.json, with the clock and the
 * hash last written, and events.jsonl. Each is replaced whole, so readers need no lock. */
#ifndef TOOLS_CLI_KSP_SIDECAR_H
#define TOOLS_CLI_KSP_SIDECAR_H

#include "schema/base/buffer.h"
#include "schema/records/event.h"

#define SIDECAR_ENDING ".vesseld"

enum { DEFAULT_KEEP = 14, MOST_KEEP = 100000 };

/* What one run left behind. Before the first, all of it is left out. */
typedef struct run_record {
    const char *sha256;        /* Of the file as vesseld last wrote it. */
    double counted_until;      /* [s] Unix time. It never goes back. */
    double from, to;           /* [s] UT. The log holds good as far as `to`. */
    const char *origin, *save; /* Of an export: the imported file's hash, and the save's id. */
} run_record;

typedef struct sidecar_state {
    int64_t format, keep;
    run_record last;
    run_record *pending; /* A run that was about to replace the file. */
} sidecar_state;

/* Reads the state, of which there may be none yet. A pending run is the last if the file has its
 * `hash`, and otherwise never happened. If the state is damaged, it is left as if new. */
status sidecar_read_state(const char *folder, const char *hash, sidecar_state *state, arena *memory,
                          error *err);
status sidecar_write_state(const char *folder, const sidecar_state *state, error *err);

/* Reads the events up to `until`. Later ones belong to a future that was undone. */
status sidecar_read_log(const char *folder, double until, event_list *log, arena *memory,
                        error *err);
status sidecar_write_log(const char *folder, event_list log, error *err);

/* Numbers the `fresh` events and adds them to a log from sidecar_read_log. One that the log has
 * already is skipped: what happens at the instant between two runs may be seen by both. */
status log_extend(event_list *log, event_list fresh, arena *memory, error *err);

#endif
