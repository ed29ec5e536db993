/* Routes that move a save's time on: an advance, and the jobs that it can become. */
#include <string.h>

#include "api/guard/queues.h"
#include "api/route.h"
#include "service/host/advance.h"
#include "service/host/jobs.h"
#include "service/save/paging.h"

#define JOB_PATH SAVE_PATH "/jobs/{job}"

/* [s] Of wall time, so that a reply comes before a client or a proxy gives up. */
static const double REMOTE_BUDGET = 30;

static status start_job(call *request, error *err) {
    job_record job;
    TRY(jobs_start(request->saves, request->save, request->body, request->key, &job,
                   &request->memory, err));
    reply_created(request, "/v1/saves/%s/jobs/%s", request->save, job.id);
    request->reply->status = HTTP_ACCEPTED;
    return reply_record_as(request, &JOB_RECORD, &job, err);
}

static status advance(call *request, error *err) {
    advance_request *wanted = request->body;
    request->key = wanted->dry_run ? NULL : request->key;
    if (request->request->prefers_async) {
        return start_job(request, err);
    }
    if (request->request->remote) {
        wanted->budget = fmin(wanted->budget, REMOTE_BUDGET);
    }
    advance_reply done;
    advance_controls controls = {.key = request->key, .replayed = &request->reply->replayed};
    queues *waiting = wanted->dry_run ? request->request->queues : NULL;
    TRY(queues_enter_costly(waiting, err));
    status result =
        host_advance(request->saves, request->save, wanted, controls, &done, &request->memory, err);
    queues_leave_costly(waiting);
    TRY(result);
    return reply_record(request, &done, err);
}

static status list_jobs(call *request, error *err) {
    const page_query *query = request->query;
    job_list jobs;
    TRY(jobs_list(request->saves, request->save, &jobs, &request->memory, err));
    while (query->cursor && jobs.count > 0 && strcmp(jobs.items->id, query->cursor) <= 0) {
        jobs = (job_list){jobs.items + 1, jobs.count - 1};
    }
    return reply_page(request, PAGE_BY_ID(jobs, job_record, id, *query), err);
}

static status get_job(call *request, error *err) {
    job_record job;
    TRY(jobs_find(request->saves, request->save, request->item, &job, &request->memory, err));
    return reply_record(request, &job, err);
}

static status cancel_job(call *request, error *err) {
    job_record job;
    TRY(jobs_cancel(request->saves, request->save, request->item, &job, &request->memory, err));
    return reply_record(request, &job, err);
}

const route JOB_ROUTES[] = {
    {"POST", SAVE_PATH "/advance", "advance", "Moves a save's time on.", ACCESS_HOST, advance,
     .body = &ADVANCE_REQUEST, .reply = &ADVANCE_REPLY, .may_start_job = true},
    {"GET", SAVE_PATH "/jobs", "listJobs", "Lists a save's jobs, oldest first.", ACCESS_READ,
     list_jobs, .query = &PAGE_QUERY, .reply = &JOB_RECORD, .records_only = true, .lists = true},
    {"GET", JOB_PATH, "getJob", "Gives a job and its progress.", ACCESS_HOST, get_job,
     .reply = &JOB_RECORD},
    {"DELETE", JOB_PATH, "cancelJob", "Stops a job; what it has done is kept.", ACCESS_HOST,
     cancel_job, .reply = &JOB_RECORD},
    {0},
};
