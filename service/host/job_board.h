/* The jobs that one process runs or remembers, and their threads. */
#ifndef SERVICE_HOST_JOB_BOARD_H
#define SERVICE_HOST_JOB_BOARD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "schema/base/status.h"

typedef struct job_board {
    double lease;             /* [s] Of a job on a shared host. */
    pthread_mutex_t starting; /* Held from finding room until the job is posted. Guards the next. */
    uint64_t last_number;
    pthread_mutex_t mutex; /* It is never held while the database is asked. */
    pthread_cond_t job_ended;
    struct job *oldest;
} job_board;

void job_board_open(job_board *board, double lease_seconds);

/* Stops what is running, waits for it, and frees every job. */
void job_board_close(job_board *board);

/* Forgets the oldest of those that have ended, until fewer than `most_kept` are left. Returns
 * whether another may run. */
bool job_board_make_room(job_board *board, size_t most_kept);

/* Calls `run` on a thread of the job's own. Unless that fails, the job is the board's. */
status job_board_post(job_board *board, struct job *task, void (*run)(struct job *), error *err);

#endif
