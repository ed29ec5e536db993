/* The saves that one process has open: who owns each, and how readers and writers take turns. */
#ifndef SERVICE_HOST_HOST_H
#define SERVICE_HOST_HOST_H

#include <stdbool.h>

#include "physics/math/simd.h"
#include "service/host/webhook.h"
#include "storage/spk/kernel.h"

typedef struct host host;

typedef struct host_def {
    const char *data; /* A folder of saves, which is made with the first, or a PostgreSQL URL. */
    const char *file; /* If not null, the one database that every id means. */
    simd_level simd;
    size_t threads;           /* The most that one physics step uses; 0: one for each core. */
    kernel_set kernels;       /* They must outlive the host. */
    double (*calendar)(void); /* If not null, it stands in for calendar_clock. */
    webhook_set webhooks; /* Each is owed the events that the host commits. They must outlive it. */
    double lease;         /* [s] In PostgreSQL; 0 for the default. */
    struct logger *log;   /* May be null. It must outlive the host. */
} host_def;

/* Makes a host, which connects to PostgreSQL at once, but touches no file until it is asked for a
 * save. It copies `def`'s strings. */
status host_open(const host_def *def, host **opened, error *err);

/* Returns whether its saves are in PostgreSQL. */
bool host_is_shared(const host *saves);

/* Gives STATUS_NOT_FOUND for what is not an id. */
status host_check_id(const char *id, error *err);

/* Says where this process serves. Unless it is shared, it then keeps each save that it reads or
 * writes, and other processes are sent to `url`. Call it before the first request. */
void host_serve_at(host *saves, const char *url);

/* Makes every running or later advance stop at its next commit. It is safe in a signal handler. */
void host_interrupt(host *saves);
bool host_is_interrupted(const host *saves);

const webhook_set *host_webhooks(const host *saves);

/* Returns the log, or null. */
struct logger *host_log(const host *saves);
const struct tally *host_tally(const host *saves);

/* Returns the Unix time [s] by which clocks run. */
double host_calendar(const host *saves);

/* Gives up every save, until it is asked for again. No request may be running. */
void host_let_go(host *saves);

/* Does that, and frees the host. Takes null. */
void host_close(host *saves);

#endif
