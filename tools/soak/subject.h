/* The `vesseld serve` that is under load: the one beside this program, on a port of 127.0.0.1. */
#ifndef TOOLS_SOAK_SUBJECT_H
#define TOOLS_SOAK_SUBJECT_H

#include <sys/types.h>

#include "schema/base/status.h"

enum { SUBJECT_URL_SIZE = 64 };

typedef struct subject {
    pid_t id; /* 0 while it does not run. */
    char url[SUBJECT_URL_SIZE];
} subject;

typedef struct vitals {
    double resident_bytes, open_files, processor_seconds;
} vitals;

/* Serves `folder`, and returns once it listens. */
status subject_start(subject *service, const char *folder, error *err);

/* Sends SIGKILL, if it runs, and waits. */
void subject_kill(subject *service);

status subject_measure(const subject *service, vitals *now, error *err);

#endif
