/* An advance that goes on after its request has been answered. */
#ifndef SCHEMA_RECORDS_JOB_H
#define SCHEMA_RECORDS_JOB_H

#include "schema/records/advance.h"

typedef enum job_state { JOB_RUNNING, JOB_DONE, JOB_CANCELLED, JOB_FAILED } job_state;

typedef struct job_record {
    const char *id;
    job_state state;
    double progress;
    advance_reply *result;
    const char *failure;
} job_record;

typedef LIST_OF(job_record) job_list;

extern const value_type JOB_RECORD;

#endif
