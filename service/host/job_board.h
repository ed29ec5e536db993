/* A host's jobs, which jobs.h starts and reads. */
#ifndef SERVICE_HOST_JOB_BOARD_H
#define SERVICE_HOST_JOB_BOARD_H

#include <pthread.h>
#include <stdint.h>

typedef struct job_board {
    pthread_mutex_t mutex;
    pthread_cond_t job_ended;
    struct job *oldest;
    uint64_t last_number;
} job_board;

#define JOB_BOARD_INITIALIZER                                                                      \
    ((job_board){.mutex = PTHREAD_MUTEX_INITIALIZER, .job_ended = PTHREAD_COND_INITIALIZER})

/* Cancels what is running, waits for it, and frees every job. */
void job_board_close(job_board *board);

#endif
