/* The rule on times in the log and the ledger, which an import and a check share. */
#ifndef SERVICE_WORLD_CHRONOLOGY_H
#define SERVICE_WORLD_CHRONOLOGY_H

#include "schema/base/status.h"

/* Refuses a `time` that is after `now`, or before `*latest`, the time of the record before. Unless
 * it is after `now`, it becomes `*latest`. */
status chronology_check(double now, double time, double *latest, error *err);

#endif
