#include "service/host/jobs.h"

#include <stdio.h>
#include <stdlib.h>

#include "service/host/advance.h"
#include "service/host/job.h"

static const job_register *register_of(const host *saves) {
    return host_is_shared(saves) ? &JOBS_IN_DATABASE : &JOBS_IN_MEMORY;
}

/* Sets `*task` to null if the board takes it. */
static status post_once(host *saves, job **task, job_record *started, arena *memory, error *err) {
    const job_register *records = register_of(saves);
    bool has_room = job_board_make_room(&saves->jobs, records->most_on_board);
    TRY(records->enter(*task, has_room, started, memory, err));
    if (!started->id) {
        return FAIL(err, STATUS_BUSY, "the service is at the limit of %d running jobs",
                    MOST_RUNNING_JOBS);
    }
    if ((*task)->id[0]) {
        TRY(job_board_post(&saves->jobs, *task, records->run, err));
        *task = NULL;
    }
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
        pthread_mutex_lock(&saves->jobs.starting);
        result = post_once(saves, &task, started, memory, err);
        pthread_mutex_unlock(&saves->jobs.starting);
    }
    if (task) {
        job_free(task);
    }
    return result;
}

void jobs_drop_keys(host *saves, const char *save) {
    register_of(saves)->drop_keys(saves, save);
}

status jobs_list(host *saves, const char *save, job_list *jobs, arena *memory, error *err) {
    return register_of(saves)->read(saves, save, NULL, jobs, memory, err);
}

status jobs_find(host *saves, const char *save, const char *id, job_record *found, arena *memory,
                 error *err) {
    job_list jobs;
    TRY(register_of(saves)->read(saves, save, id, &jobs, memory, err));
    if (jobs.count == 0) {
        return FAIL(err, STATUS_NOT_FOUND, "there is no job \"%.80s\"; %s remembers its last %d%s",
                    id, host_is_shared(saves) ? "a save" : "a service", MOST_KEPT_JOBS,
                    host_is_shared(saves) ? "" : " until it stops");
    }
    *found = jobs.items[0];
    return STATUS_OK;
}

status jobs_cancel(host *saves, const char *save, const char *id, job_record *ended, arena *memory,
                   error *err) {
    TRY(register_of(saves)->cancel(saves, save, id, err));
    return jobs_find(saves, save, id, ended, memory, err);
}
