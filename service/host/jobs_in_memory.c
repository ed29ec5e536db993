/* The jobs of a host that owns its saves. The board is their only record. */
#include <inttypes.h>
#include <stdio.h>

#include "service/host/job.h"
#include "service/host/jobs.h"

static job *find_twin(const job_board *board, const job *wanted) {
    for (job *task = board->oldest; task && wanted->key.key[0]; task = task->newer) {
        if (job_keeps_key(task) && text_equal(task->key.key, wanted->key.key) &&
            text_equal(task->save, wanted->save)) {
            return task;
        }
    }
    return NULL;
}

/* Ids count milliseconds, so that one from before a restart never names a new job. */
static void name(job_board *board, job *task) {
    uint64_t now = (uint64_t)(1e3 * calendar_clock());
    board->last_number = now > board->last_number ? now : board->last_number + 1;
    snprintf(task->id, sizeof task->id, "job-%013" PRIu64, board->last_number);
}

static status enter(job *task, bool has_room, job_record *record, arena *memory, error *err) {
    job_board *board = &task->saves->jobs;
    status result = STATUS_OK;
    *record = (job_record){0};
    pthread_mutex_lock(&board->mutex);
    job *twin = find_twin(board, task);
    if (twin) {
        result = text_equal(twin->key.request, task->key.request)
                     ? job_describe(twin, record, memory, err)
                     : receipt_refuse_reuse(err);
    } else if (has_room) {
        name(board, task);
        result = job_describe(task, record, memory, err);
    }
    pthread_mutex_unlock(&board->mutex);
    return result;
}

/* Returns the first, from `task` on, that is the save's and has the `id`, if that is not null. */
static job *seek(job *task, const char *save, const char *id) {
    while (task && !(text_equal(task->save, save) && (!id || text_equal(task->id, id)))) {
        task = task->newer;
    }
    return task;
}

static status collect(const job_board *board, const char *save, const char *id, job_list *jobs,
                      arena *memory, error *err) {
    for (job *task = board->oldest; (task = seek(task, save, id)); task = task->newer) {
        TRY(ARENA_GROW(memory, *jobs, err));
        TRY(job_describe(task, &jobs->items[jobs->count++], memory, err));
    }
    return STATUS_OK;
}

static status read_jobs(host *saves, const char *save, const char *id, job_list *jobs,
                        arena *memory, error *err) {
    *jobs = (job_list){0};
    pthread_mutex_lock(&saves->jobs.mutex);
    status result = collect(&saves->jobs, save, id, jobs, memory, err);
    pthread_mutex_unlock(&saves->jobs.mutex);
    return result;
}

static status cancel(host *saves, const char *save, const char *id, error *err) {
    (void)err;
    job_board *board = &saves->jobs;
    pthread_mutex_lock(&board->mutex);
    for (job *task = NULL; (task = seek(board->oldest, save, id)) && task->state == JOB_RUNNING;) {
        atomic_store(&task->cancelled, true);
        pthread_cond_wait(&board->job_ended, &board->mutex);
    }
    pthread_mutex_unlock(&board->mutex);
    return STATUS_OK;
}

static void drop_keys(host *saves, const char *save) {
    pthread_mutex_lock(&saves->jobs.mutex);
    for (job *task = saves->jobs.oldest; task; task = task->newer) {
        task->key_dropped |= text_equal(task->save, save);
    }
    pthread_mutex_unlock(&saves->jobs.mutex);
}

const job_register JOBS_IN_MEMORY = {MOST_KEPT_JOBS, enter, job_work, read_jobs, cancel, drop_keys};
