/* Advances that run on threads of their own, with no budget unless they ask for one. A job runs in
 * the process that took it, and on a shared host any other can read or cancel it. What it has
 * committed is in the save like any other advance. Each function gives copies, in the arena given.
 */
#ifndef SERVICE_HOST_JOBS_H
#define SERVICE_HOST_JOBS_H

#include "schema/records/job.h"
#include "service/host/host.h"
#include "storage/sql/receipts.h"

enum { MOST_RUNNING_JOBS = 16, MOST_KEPT_JOBS = 256 };

/* Refuses a bad request at once, and one too many with STATUS_BUSY. With a `key`, which may be
 * null, it gives the job that has that key, unless that one failed or ran out of time. */
status jobs_start(host *saves, const char *save, const advance_request *request,
                  const receipt_key *key, job_record *started, arena *memory, error *err);

/* For a save that was deleted or restored: a repeat no longer gets a job from before, and goes by
 * the keys that the save now has. */
void jobs_drop_keys(host *saves, const char *save);

/* Gives the save's jobs, oldest first. */
status jobs_list(host *saves, const char *save, job_list *jobs, arena *memory, error *err);
status jobs_find(host *saves, const char *save, const char *id, job_record *found, arena *memory,
                 error *err);

/* Stops the job at its next commit, and returns once it has. One that has ended stays as it is. */
status jobs_cancel(host *saves, const char *save, const char *id, job_record *ended, arena *memory,
                   error *err);

#endif
