#include "service/host/job.h"

#include <stdio.h>
#include <stdlib.h>

#include "service/host/advance.h"
#include "service/host/log.h"

#define HOW_TO_RESUME "what it committed is kept, and a retry with its Idempotency-Key resumes it"

static void publish(void *context, const advance_reply *so_far) {
    job *task = context;
    pthread_mutex_lock(&task->saves->jobs.mutex);
    task->result = *so_far;
    task->has_result = true;
    pthread_mutex_unlock(&task->saves->jobs.mutex);
}

static job_state final_state(const job *task, status result) {
    if (result != STATUS_OK) {
        return result == STATUS_BUSY && atomic_load(&task->cancelled) ? JOB_CANCELLED : JOB_FAILED;
    }
    const char *cause = task->result.stopped_by;
    return text_equal(cause, STOPPED_BY_CANCELLING) ? JOB_CANCELLED
           : text_equal(cause, STOPPED_BY_SHUTDOWN) ? JOB_FAILED
                                                    : JOB_DONE;
}

static void note_failure(job *task, status result, const error *err) {
    if (result == STATUS_OK) {
        snprintf(task->failure, sizeof task->failure, "its service stopped; " HOW_TO_RESUME);
        return;
    }
    if (result == STATUS_BUSY) {
        snprintf(task->failure, sizeof task->failure, "%s; " HOW_TO_RESUME, err->detail);
    } else {
        error_describe(err, task->failure);
    }
    LOG(task->saves->log, LOG_ERROR, "a job failed", {"save", .text = task->save},
        {"job", .text = task->id}, {"detail", .text = task->failure});
}

void job_end(job *task, status result, const error *err) {
    job_board *board = &task->saves->jobs;
    pthread_mutex_lock(&board->mutex);
    task->state = final_state(task, result);
    if (task->state == JOB_FAILED) {
        note_failure(task, result, err);
    }
    counter_add(&task->saves->counted.jobs_ended, 1);
    pthread_cond_broadcast(&board->job_ended);
    pthread_mutex_unlock(&board->mutex);
}

void job_work(job *task) {
    advance_reply reply;
    error err = {0};
    advance_controls controls = {&task->cancelled, publish, task,
                                 .key = task->key.key[0] ? &task->key : NULL,
                                 .abandoned = &task->abandoned};
    status result = host_advance(task->saves, task->save, &task->request, controls, &reply,
                                 &task->memory, &err);
    if (result == STATUS_OK) {
        publish(task, &reply);
    }
    job_end(task, result, &err);
}

void job_free(job *task) {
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

status job_describe(job *task, job_record *record, arena *memory, error *err) {
    *record = (job_record){task->id, task->state, progress_of(task),
                           task->has_result ? &task->result : NULL,
                           task->state == JOB_FAILED ? task->failure : NULL};
    return record_adopt(&JOB_RECORD, record, memory, err);
}

bool job_keeps_key(const job *task) {
    bool out_of_time =
        task->state == JOB_DONE && text_equal(task->result.stopped_by, STOPPED_BY_BUDGET);
    return task->state != JOB_FAILED && !out_of_time && !task->key_dropped;
}
