#include "schema/records/job.h"

static const char *const STATES[] = {"running", "done", "cancelled", "failed"};
static const value_type STATE = {CHOICE(STATES)};

static const field JOB_FIELDS[] = {
    {FIELD(job_record, id, ID_TYPE, "Later jobs' sort later."), .required = true},
    {FIELD(job_record, state, STATE, "All but the first are final."), .required = true},
    {FIELD(job_record, progress, NUMBER_TYPE, "The share of the save time that is done."),
     BETWEEN(0, 1), .required = true},
    {FIELD(job_record, result, ADVANCE_REPLY, "As of its last commit; null before the first."),
     .form = FORM_OPTIONAL},
    {FIELD(job_record, failure, TEXT_TYPE, "Why it failed, or null.")},
};
const value_type JOB_RECORD = {
    RECORD(job_record, "job", JOB_FIELDS, "An advance in the background."), .writes_nulls = true};
