#include "tools/bench/cluster/gang.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "service/host/listeners.h"
#include "service/host/tally.h"
#include "service/host/timekeeper.h"
#include "storage/sql/postgres/link.h"
#include "tools/bench/cluster/process_clock.h"
#include "tools/bench/report.h"

typedef struct gang_counts {
    counter ticks, round_trips;
} gang_counts;

/* Null but in a worker. */
static gang_counts *own_counts;

/* The linker sends each wait for the database through one of these. */
status real_finish(pg_link *line, error *err) __asm__("__real_link_finish");
status counted_finish(pg_link *line, error *err) __asm__("__wrap_link_finish");
status real_script(pg_link *line, const char *script, error *err) __asm__("__real_link_run_script");
status counted_script(pg_link *line, const char *script,
                      error *err) __asm__("__wrap_link_run_script");

static status count_round_trip(status result) {
    if (own_counts) {
        counter_add(&own_counts->round_trips, 1);
    }
    return result;
}

status counted_finish(pg_link *line, error *err) {
    return count_round_trip(real_finish(line, err));
}

status counted_script(pg_link *line, const char *script, error *err) {
    return count_round_trip(real_script(line, script, err));
}

static void count_tick(void *context, const commit_news *news) {
    (void)context;
    counter_add(&own_counts->ticks, !news->elsewhere);
}

/* Returns only if it cannot start. */
static status work(host_def def, error *err) {
    host *saves = NULL;
    timekeeper *clocks = NULL;
    static commit_listener listener = {.hear = count_tick};
    TRY(host_open(&def, &saves, err));
    host_listen(saves, &listener);
    TRY(timekeeper_start(saves, def.threads, &clocks, err));
    for (;;) {
        pause();
    }
}

status gang_start(gang *workers, size_t count, host_def def, error *err) {
    void *shared =
        mmap(NULL, sizeof(gang_counts), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    TRY(ALLOCATED(shared != MAP_FAILED, err));
    *workers = (gang){.counts = shared};
    def.threads = 1;
    while (workers->count < count) {
        pid_t id = fork();
        if (id == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            own_counts = shared;
            report_outcome(work(def, err), err);
            _exit(EXIT_FAILURE);
        }
        TRY(id > 0 ? STATUS_OK : error_from_system(err, "start", "a worker"));
        workers->ids[workers->count++] = id;
    }
    return STATUS_OK;
}

void gang_stop(gang *workers) {
    for (size_t i = 0; i < workers->count; i++) {
        kill(workers->ids[i], SIGKILL);
        waitpid(workers->ids[i], NULL, 0);
    }
    if (workers->counts) {
        munmap(workers->counts, sizeof *workers->counts);
    }
    *workers = (gang){0};
}

gang_work gang_measure(const gang *workers) {
    gang_work done = {(double)atomic_load(&workers->counts->ticks),
                      .round_trips = (double)atomic_load(&workers->counts->round_trips)};
    for (size_t i = 0; i < workers->count; i++) {
        done.processor += process_clock(workers->ids[i]);
    }
    return done;
}
