/* The records of jobs, where every process sees them. 003_jobs.sql has the rules. */
#ifndef STORAGE_SQL_POSTGRES_JOB_TABLE_H
#define STORAGE_SQL_POSTGRES_JOB_TABLE_H

#include "schema/records/job.h"
#include "storage/sql/postgres/cluster.h"
#include "storage/sql/receipts.h"

typedef struct job_application {
    const char *save;
    const receipt_key *key; /* May be null. */
    double lease;           /* [s] */
    bool has_room;          /* If not, only a job that has the key will do. */
    int64_t most_kept;      /* Of the save's. */
} job_application;

/* Gives the job that has the key, and `*number` 0. Failing that it gives a new job, which this
 * process must run, and its number; or, without room, a record with no id. */
status job_table_enter(cluster *site, job_application wanted, job_record *record, int64_t *number,
                       arena *memory, error *err);

typedef enum job_verdict {
    VERDICT_GO_ON,
    VERDICT_CANCEL,
    VERDICT_LOST /* It had been given up as failed, and stays so. */
} job_verdict;

/* Stores how a job stands, and renews its lease. */
status job_table_report(cluster *site, int64_t number, const job_record *record, bool keeps_key,
                        double lease_seconds, job_verdict *verdict, error *err);

/* Gives the job `id`, if there is one, or with a null `id` all of the save's, oldest first. */
status job_table_read(cluster *site, const char *save, const char *id, job_list *jobs,
                      arena *memory, error *err);

status job_table_ask_to_stop(cluster *site, const char *save, const char *id, error *err);
status job_table_drop_keys(cluster *site, const char *save, error *err);

#endif
