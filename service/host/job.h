/* One job, in the process that runs it, and the two places in which its record may be kept. */
#ifndef SERVICE_HOST_JOB_H
#define SERVICE_HOST_JOB_H

#include "schema/records/job.h"
#include "service/host/open_save.h"

typedef struct job {
    host *saves;
    char id[ID_SIZE], save[ID_SIZE];
    int64_t number; /* Its row, on a shared host. */
    advance_request request;
    receipt_key key; /* Empty if it has none. */
    arena memory;    /* The advance's own, once it has started. */
    void (*run)(struct job *task);
    pthread_t thread;
    atomic_bool cancelled, abandoned; /* As in advance_controls. */
    atomic_bool finished;             /* Its thread has no more to do. */
    /* Guarded by the board's mutex: */
    job_state state;
    bool has_result, joined, key_dropped;
    advance_reply result; /* What it points to in `memory` is never changed. */
    char failure[ERROR_TEXT_SIZE];
    struct job *newer;
} job;

/* Runs the advance, and ends the job. */
void job_work(job *task);

/* Ends it as an advance that gave `result` does. */
void job_end(job *task, status result, const error *err);

void job_free(job *task);

/* For these two the caller holds the board's mutex. The second returns false if a repeat should
 * start another job, which takes the work further. */
status job_describe(job *task, job_record *record, arena *memory, error *err);
bool job_keeps_key(const job *task);

typedef struct job_register {
    size_t most_on_board;
    /* Gives the job that has `task`'s key. Failing that, if there is room, it names `task` and
     * gives that. Otherwise the record has no id. */
    status (*enter)(job *task, bool has_room, job_record *record, arena *memory, error *err);
    void (*run)(job *task);
    /* Gives the job `id`, if there is one, or with a null `id` all of the save's, oldest first. */
    status (*read)(host *saves, const char *save, const char *id, job_list *jobs, arena *memory,
                   error *err);
    /* Returns once no such job is running. */
    status (*cancel)(host *saves, const char *save, const char *id, error *err);
    void (*drop_keys)(host *saves, const char *save);
} job_register;

extern const job_register JOBS_IN_MEMORY, JOBS_IN_DATABASE;

#endif
