#include "api/watch/metrics.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/stream/hub.h"
#include "api/watch/traffic.h"
#include "schema/base/number.h"
#include "schema/base/text.h"
#include "service/host/log.h"
#include "service/host/tally.h"
#include "storage/files.h"

#define COMMIT_DURATION "vesseld_commit_duration_seconds"
#define PHASE_DURATION "vesseld_step_phase_seconds"

enum { MOST_STATM_BYTES = 256 };

void metrics_write_heading(buffer *out, const char *name, const char *type, const char *help) {
    buffer_append_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_write_one(buffer *out, const char *name, const char *help, uint64_t value) {
    metrics_write_heading(out, name, text_ends_with(name, "_total") ? "counter" : "gauge", help);
    buffer_append_format(out, "%s %" PRIu64 "\n", name, value);
}

void metrics_write_sums(buffer *out, const char *name, const char *labels, uint64_t nanoseconds,
                        uint64_t count) {
    const char *open = labels[0] ? "{" : "";
    const char *close = labels[0] ? "}" : "";
    buffer_append_format(out, "%s_sum%s%s%s %s\n", name, open, labels, close,
                         number_format((double)nanoseconds / 1e9).text);
    buffer_append_format(out, "%s_count%s%s%s %" PRIu64 "\n", name, open, labels, close, count);
}

static void write_steps(const step_meter *meter, buffer *out) {
    static const char *const labels[PHASE_COUNT] = {"phase=\"prepare\"", "phase=\"perform\"",
                                                    "phase=\"apply\""};
    metrics_write_one(out, "vesseld_steps_total", "Physics steps of advances and clocks.",
                      meter->steps);
    metrics_write_heading(out, PHASE_DURATION, "summary",
                          "Each phase's time, in a sample of those steps.");
    for (step_phase phase = 0; phase < PHASE_COUNT; phase++) {
        metrics_write_sums(out, PHASE_DURATION, labels[phase], meter->nanoseconds[phase],
                           meter->samples[phase]);
    }
}

static void write_tally(const tally *counted, buffer *out) {
    uint64_t jobs_ended = counted->jobs_ended;
    uint64_t jobs_started = counted->jobs_started;
    metrics_write_one(out, "vesseld_commits_total", "Writes and slices that are on disk.",
                      counted->commits);
    metrics_write_one(out, "vesseld_commit_failures_total", "Those that could not be stored.",
                      counted->failed_commits);
    metrics_write_heading(out, COMMIT_DURATION, "summary", "Writing and syncing.");
    metrics_write_sums(out, COMMIT_DURATION, "", counted->commit_nanoseconds, counted->commits);
    metrics_write_one(out, "vesseld_events_total", "Events committed.", counted->events);
    metrics_write_one(out, "vesseld_jobs_total", "Jobs started.", jobs_started);
    metrics_write_one(out, "vesseld_jobs_running", "Jobs that have not ended.",
                      jobs_started - jobs_ended);
    metrics_write_one(out, "vesseld_webhook_events_total", "Events that a webhook took.",
                      counted->webhook_events);
    metrics_write_one(out, "vesseld_webhook_failures_total", "Attempts to deliver that failed.",
                      counted->webhook_failures);
    write_steps(&counted->stepping, out);
}

/* What the system does not tell is left out. */
static void write_process(buffer *out) {
    buffer sizes = {0};
    arena memory = {0};
    text_list files;
    error ignored;
    if (file_read("/proc/self/statm", MOST_STATM_BYTES, &sizes, &ignored) == STATUS_OK) {
        const char *resident = buffer_text(&sizes) + strcspn(buffer_text(&sizes), " ");
        metrics_write_one(out, "vesseld_resident_memory_bytes", "Memory in use.",
                          strtoull(resident, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE));
    }
    struct mallinfo2 heap = mallinfo2();
    metrics_write_one(out, "vesseld_allocated_bytes", "Memory that is allocated and not yet freed.",
                      heap.uordblks + heap.hblkhd);
    if (folder_list("/proc/self/fd", &files, &memory, &ignored) == STATUS_OK) {
        metrics_write_one(out, "vesseld_open_files", "Open files and sockets.", files.count);
    }
    arena_release(&memory);
    buffer_release(&sizes);
}

void metrics_write(host *saves, const api_request *request, buffer *out) {
    const logger *log = host_log(saves);
    if (request->traffic) {
        traffic_write(request->traffic, out);
    }
    metrics_write_one(out, "vesseld_streams", "Open event streams.",
                      request->streams ? hub_count(request->streams) : 0);
    write_tally(host_tally(saves), out);
    if (request->traffic && host_is_shared(saves)) { /* Only a service counts them. */
        metrics_write_one(out, "vesseld_saves_parked", "Saves whose clocks kept failing.",
                          host_tally(saves)->parked);
    }
    metrics_write_one(out, "vesseld_log_lines_dropped_total",
                      "Lines that standard error had no room for.", log ? log->dropped : 0);
    write_process(out);
}
