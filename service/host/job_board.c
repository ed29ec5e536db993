#include "service/host/job_board.h"

#include "schema/base/waiting.h"
#include "service/host/job.h"
#include "service/host/jobs.h"

void job_board_open(job_board *board, double lease_seconds) {
    *board = (job_board){.lease = lease_seconds};
    pthread_mutex_init(&board->starting, NULL);
    pthread_mutex_init(&board->mutex, NULL);
    waiting_init(&board->job_ended);
}

/* A thread keeps its stack until then. */
static void join(job *task) {
    if (!task->joined) {
        pthread_join(task->thread, NULL);
        task->joined = true;
    }
}

void job_board_close(job_board *board) {
    for (job *task = board->oldest; task; task = task->newer) {
        atomic_store(&task->abandoned, true);
    }
    while (board->oldest) {
        job *task = board->oldest;
        join(task);
        board->oldest = task->newer;
        job_free(task);
    }
    pthread_cond_destroy(&board->job_ended);
    pthread_mutex_destroy(&board->mutex);
    pthread_mutex_destroy(&board->starting);
}

bool job_board_make_room(job_board *board, size_t most_kept) {
    size_t count = 0;
    size_t running = 0;
    pthread_mutex_lock(&board->mutex);
    for (const job *task = board->oldest; task; task = task->newer) {
        count++;
        running += task->state == JOB_RUNNING;
    }
    for (job **link = &board->oldest; *link;) {
        job *task = *link;
        if (atomic_load(&task->finished)) {
            join(task);
        }
        if (count >= most_kept && task->joined) {
            *link = task->newer;
            job_free(task);
            count--;
        } else {
            link = &task->newer;
        }
    }
    pthread_mutex_unlock(&board->mutex);
    return running < MOST_RUNNING_JOBS;
}

static void *run_thread(void *context) {
    job *task = context;
    task->run(task);
    atomic_store(&task->finished, true);
    return NULL;
}

status job_board_post(job_board *board, job *task, void (*run)(job *), error *err) {
    task->run = run;
    pthread_mutex_lock(&board->mutex);
    bool started = pthread_create(&task->thread, NULL, run_thread, task) == 0;
    if (started) {
        job **end = &board->oldest;
        while (*end) {
            end = &(*end)->newer;
        }
        *end = task;
        counter_add(&task->saves->counted.jobs_started, 1);
    }
    pthread_mutex_unlock(&board->mutex);
    return started ? STATUS_OK : FAIL(err, STATUS_BUSY, "no thread can be started for the job");
}
