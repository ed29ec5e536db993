/* The jobs of a shared host. The advance gets a second thread, while the first reports to the
 * database. Each report renews the job's lease, and brings back any word to stop. */
#include <stdio.h>
#include <time.h>

#include "schema/base/waiting.h"
#include "service/host/job.h"
#include "service/host/jobs.h"
#include "storage/sql/postgres/job_table.h"

/* [s] Between reports; between looks at a job that has been asked to stop, and how long it has. */
static const double REPORT_PAUSE = 0.1, LOOK_PAUSE = 0.02, STOPPING_PATIENCE = 30;

/* So that one may come late. */
enum { LEAST_REPORTS_A_LEASE = 3 };

static void rest(double fraction_of_second) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * fraction_of_second)}, NULL);
}

static status enter(job *task, bool has_room, job_record *record, arena *memory, error *err) {
    host *saves = task->saves;
    job_application wanted = {task->save, task->key.key[0] ? &task->key : NULL, saves->jobs.lease,
                              has_room, MOST_KEPT_JOBS};
    TRY(job_table_enter(saves->kept.shared, wanted, record, &task->number, memory, err));
    snprintf(task->id, sizeof task->id, "%s", task->number ? record->id : "");
    return STATUS_OK;
}

/* Returns whether the database has heard. */
static bool report(job *task) {
    job_board *board = &task->saves->jobs;
    job_record record;
    job_verdict verdict = VERDICT_GO_ON;
    arena memory = {0};
    error ignored;
    pthread_mutex_lock(&board->mutex);
    bool keeps_key = job_keeps_key(task);
    status result = job_describe(task, &record, &memory, &ignored);
    pthread_mutex_unlock(&board->mutex);
    if (result == STATUS_OK) {
        result = job_table_report(task->saves->kept.shared, task->number, &record, keeps_key,
                                  board->lease, &verdict, &ignored);
    }
    arena_release(&memory);
    if (result == STATUS_OK && verdict != VERDICT_GO_ON) {
        atomic_store(verdict == VERDICT_CANCEL ? &task->cancelled : &task->abandoned, true);
    }
    return result == STATUS_OK;
}

/* Waits until the next report is due, and returns whether the job still runs. */
static bool runs_on(job *task) {
    job_board *board = &task->saves->jobs;
    double due = waiting_now() + fmin(REPORT_PAUSE, board->lease / LEAST_REPORTS_A_LEASE);
    pthread_mutex_lock(&board->mutex);
    while (task->state == JOB_RUNNING && waiting_now() < due) {
        waiting_until(&board->job_ended, &board->mutex, due);
    }
    bool running = task->state == JOB_RUNNING;
    pthread_mutex_unlock(&board->mutex);
    return running;
}

/* If the database never hears, the lease runs out and the job counts as failed. */
static void report_end(job *task) {
    double deadline = waiting_now() + task->saves->jobs.lease;
    while (!report(task) && waiting_now() < deadline && !host_is_interrupted(task->saves)) {
        rest(REPORT_PAUSE);
    }
}

static void *work(void *task) {
    job_work(task);
    return NULL;
}

static void run(job *task) {
    pthread_t advancing;
    error err = {0};
    status result = thread_start_deaf(&advancing, work, task, &err);
    if (result == STATUS_OK) {
        while (runs_on(task)) {
            report(task);
        }
        pthread_join(advancing, NULL);
    } else {
        job_end(task, result, &err);
    }
    report_end(task);
}

static status read_jobs(host *saves, const char *save, const char *id, job_list *jobs,
                        arena *memory, error *err) {
    return job_table_read(saves->kept.shared, save, id, jobs, memory, err);
}

static status is_running(host *saves, const char *save, const char *id, bool *running, error *err) {
    job_list found;
    arena memory = {0};
    status result = read_jobs(saves, save, id, &found, &memory, err);
    *running = result == STATUS_OK && found.count > 0 && found.items[0].state == JOB_RUNNING;
    arena_release(&memory);
    return result;
}

static status cancel(host *saves, const char *save, const char *id, error *err) {
    double deadline = waiting_now() + STOPPING_PATIENCE;
    TRY(job_table_ask_to_stop(saves->kept.shared, save, id, err));
    do {
        bool running = false;
        TRY(is_running(saves, save, id, &running, err));
        if (!running) {
            return STATUS_OK;
        }
        rest(LOOK_PAUSE);
    } while (waiting_now() < deadline && !host_is_interrupted(saves));
    return FAIL(err, STATUS_BUSY, "the job has been asked to stop, and has not yet");
}

static void drop_keys(host *saves, const char *save) {
    job_table_drop_keys(saves->kept.shared, save, &(error){0});
}

const job_register JOBS_IN_DATABASE = {0, enter, run, read_jobs, cancel, drop_keys};
