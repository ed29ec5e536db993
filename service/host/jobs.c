#include "service/host/jobs.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "service/host/advance.h"
#include "service/host/log.h"
#include "service/host/open_save.h"

typedef struct job {
    host *saves;
    char id[ID_SIZE], save[ID_SIZE];
    advance_request request;
    receipt_key key; /* Empty if it has none. */
    arena memory;    /* The thread's own, once it has started. */
    pthread_t thread;
    atomic_bool cancelled;
    /* Guarded by the board's mutex: */
    job_state state;
    bool has_result, joined, key_dropped;
    advance_reply result; /* What it points to in `memory` is never changed. */
    char failure[ERROR_TEXT_SIZE];
    struct job *newer;
} job;

static void publish(void *context, const advance_reply *so_far) {
    job *task = context;
    pthread_mutex_lock(&task->saves->jobs.mutex);
    task->result = *so_far;
    task->has_result = true;
    pthread_mutex_unlock(&task->saves->jobs.mutex);
}

static void *work(void *context) {
    job *task = context;
    job_board *board = &task->saves->jobs;
    advance_reply reply;
    error err = {0};
    advance_controls controls = {&task->cancelled, publish, task,
                                 .key = task->key.key[0] ? &task->key : NULL};
    status result = host_advance(task->saves, task->save, &task->request, controls, &reply,
                                 &task->memory, &err);
    if (result == STATUS_OK) {
        publish(task, &reply);
    }
    bool cancelled = result == STATUS_OK ? text_equal(reply.stopped_by, STOPPED_BY_CANCELLING)
                                         : result == STATUS_BUSY && atomic_load(&task->cancelled);
    pthread_mutex_lock(&board->mutex);
    task->state = cancelled ? JOB_CANCELLED : result == STATUS_OK ? JOB_DONE : JOB_FAILED;
    if (task->state == JOB_FAILED) {
        error_describe(&err, task->failure);
        LOG(task->saves->log, LOG_ERROR, "a job failed", {"save", .text = task->save},
            {"job", .text = task->id}, {"detail", .text = task->failure});
    }
    counter_add(&task->saves->counted.jobs_ended, 1);
    pthread_cond_broadcast(&board->job_ended);
    pthread_mutex_unlock(&board->mutex);
    return NULL;
}

/* A thread keeps its stack until then. */
static void job_join(job *task) {
    if (!task->joined) {
        pthread_join(task->thread, NULL);
        task->joined = true;
    }
}

static void job_free(job *task) {
    arena_release(&task->memory);
    free(task);
}

static double progress_of(const job *task) {
    const advance_reply *reply = &task->result;
    if (task->state == JOB_DONE && !reply->stopped_by) {
        return 1;
    }
    return task->has_result && reply->target > reply->from
               ? fmin(1, (reply->to - reply->from) / (reply->target - reply->from))
               : 0;
}

static status describe(job *task, job_record *record, arena *memory, error *err) {
    *record = (job_record){task->id, task->state, progress_of(task),
                           task->has_result ? &task->result : NULL,
                           task->state == JOB_FAILED ? task->failure : NULL};
    return record_adopt(&JOB_RECORD, record, memory, err);
}

/* Forgets the oldest of those that have ended, if there are too many. Gives the end of the list. */
static status make_room(job_board *board, job ***end, error *err) {
    size_t count = 0;
    size_t running = 0;
    for (const job *task = board->oldest; task; task = task->newer) {
        count++;
        running += task->state == JOB_RUNNING;
    }
    if (running >= MOST_RUNNING_JOBS) {
        return FAIL(err, STATUS_BUSY, "the service is at the limit of %d running jobs",
                    MOST_RUNNING_JOBS);
    }
    for (*end = &board->oldest; **end;) {
        job *task = **end;
        if (task->state != JOB_RUNNING) {
            job_join(task);
        }
        if (count >= MOST_KEPT_JOBS && task->joined) {
            **end = task->newer;
            job_free(task);
            count--;
        } else {
            *end = &task->newer;
        }
    }
    return STATUS_OK;
}

/* Ids count milliseconds, so that one from before a restart never names a new job. */
static status post(job_board *board, job *task, job_record *started, arena *memory, error *err) {
    job **end = NULL;
    TRY(make_room(board, &end, err));
    uint64_t now = (uint64_t)(1e3 * calendar_clock());
    board->last_number = now > board->last_number ? now : board->last_number + 1;
    snprintf(task->id, sizeof task->id, "job-%013" PRIu64, board->last_number);
    TRY(describe(task, started, memory, err));
    if (pthread_create(&task->thread, NULL, work, task) != 0) {
        return FAIL(err, STATUS_BUSY, "no thread can be started for the job");
    }
    *end = task;
    counter_add(&task->saves->counted.jobs_started, 1);
    return STATUS_OK;
}

/* Returns the job whose key is that of `wanted`, unless a retry should take its work further. */
static job *find_twin(const job_board *board, const job *wanted) {
    for (job *task = board->oldest; task && wanted->key.key[0]; task = task->newer) {
        bool unfinished =
            task->state == JOB_FAILED ||
            (task->state == JOB_DONE && text_equal(task->result.stopped_by, STOPPED_BY_BUDGET));
        if (!unfinished && !task->key_dropped && text_equal(task->key.key, wanted->key.key) &&
            text_equal(task->save, wanted->save)) {
            return task;
        }
    }
    return NULL;
}

/* Sets `*task` to null if the board takes it. */
static status post_once(job_board *board, job **task, job_record *started, arena *memory,
                        error *err) {
    job *twin = find_twin(board, *task);
    if (twin) {
        return text_equal(twin->key.request, (*task)->key.request)
                   ? describe(twin, started, memory, err)
                   : receipt_refuse_reuse(err);
    }
    TRY(post(board, *task, started, memory, err));
    *task = NULL;
    return STATUS_OK;
}

status jobs_start(host *saves, const char *save, const advance_request *request,
                  const receipt_key *key, job_record *started, arena *memory, error *err) {
    TRY(host_check_advance(saves, save, request, key, err));
    job *task = calloc(1, sizeof *task);
    TRY(ALLOCATED(task, err));
    task->saves = saves;
    task->request = *request;
    task->key = key ? *key : task->key;
    snprintf(task->save, sizeof task->save, "%s", save);
    status result = record_adopt(&ADVANCE_REQUEST, &task->request, &task->memory, err);
    if (result == STATUS_OK) {
        pthread_mutex_lock(&saves->jobs.mutex);
        result = post_once(&saves->jobs, &task, started, memory, err);
        pthread_mutex_unlock(&saves->jobs.mutex);
    }
    if (task) {
        job_free(task);
    }
    return result;
}

void jobs_drop_keys(host *saves, const char *save) {
    pthread_mutex_lock(&saves->jobs.mutex);
    for (job *task = saves->jobs.oldest; task; task = task->newer) {
        task->key_dropped |= text_equal(task->save, save);
    }
    pthread_mutex_unlock(&saves->jobs.mutex);
}

static status collect(const job_board *board, const char *save, job_list *jobs, arena *memory,
                      error *err) {
    for (job *task = board->oldest; task; task = task->newer) {
        if (text_equal(task->save, save)) {
            TRY(ARENA_GROW(memory, *jobs, err));
            TRY(describe(task, &jobs->items[jobs->count++], memory, err));
        }
    }
    return STATUS_OK;
}

status jobs_list(host *saves, const char *save, job_list *jobs, arena *memory, error *err) {
    *jobs = (job_list){0};
    pthread_mutex_lock(&saves->jobs.mutex);
    status result = collect(&saves->jobs, save, jobs, memory, err);
    pthread_mutex_unlock(&saves->jobs.mutex);
    return result;
}

static job *look_up(const job_board *board, const char *save, const char *id) {
    job *task = board->oldest;
    while (task && !(text_equal(task->id, id) && text_equal(task->save, save))) {
        task = task->newer;
    }
    return task;
}

static status visit(job_board *board, const char *save, const char *id, bool cancels,
                    job_record *record, arena *memory, error *err) {
    pthread_mutex_lock(&board->mutex);
    job *task = look_up(board, save, id);
    while (cancels && task && task->state == JOB_RUNNING) {
        atomic_store(&task->cancelled, true);
        pthread_cond_wait(&board->job_ended, &board->mutex);
        task = look_up(board, save, id);
    }
    status result =
        task ? describe(task, record, memory, err)
             : FAIL(err, STATUS_NOT_FOUND,
                    "there is no job \"%.80s\"; a service remembers its last %d until it stops", id,
                    MOST_KEPT_JOBS);
    pthread_mutex_unlock(&board->mutex);
    return result;
}

status jobs_find(host *saves, const char *save, const char *id, job_record *found, arena *memory,
                 error *err) {
    return visit(&saves->jobs, save, id, false, found, memory, err);
}

status jobs_cancel(host *saves, const char *save, const char *id, job_record *ended, arena *memory,
                   error *err) {
    return visit(&saves->jobs, save, id, true, ended, memory, err);
}

void job_board_close(job_board *board) {
    for (job *task = board->oldest; task; task = task->newer) {
        atomic_store(&task->cancelled, true);
    }
    while (board->oldest) {
        job *task = board->oldest;
        job_join(task);
        board->oldest = task->newer;
        job_free(task);
    }
}
