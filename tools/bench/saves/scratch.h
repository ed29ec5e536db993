/* A host over a temporary folder, for scenes that go through the service and its store. */
#ifndef TOOLS_BENCH_SAVES_SCRATCH_H
#define TOOLS_BENCH_SAVES_SCRATCH_H

#include "schema/base/buffer.h"
#include "service/host/host.h"
#include "storage/files.h"

typedef struct scratch_saves {
    char folder[PATH_MAX];
    host *saves;
} scratch_saves;

/* Makes the folder under TMPDIR, or /tmp. After a failure there is nothing to close. */
status scratch_open(scratch_saves *scratch, error *err);

/* Closes the host, and removes the folder with all in it. */
void scratch_close(scratch_saves *scratch);

/* Opens another host on the same folder, as another process would. */
status scratch_host(const scratch_saves *scratch, host **opened, error *err);

/* Sends a request to the router, and fails with the reply's text unless that is a success. `target`
 * is a printf pattern, and `body` may be null. */
status scratch_request(host *saves, const char *method, const char *body, error *err,
                       const char *target, ...) PRINTF_LIKE(5, 6);

/* Sends `body`, with its single quotes made double, to `route` under the save `id`, and empties it.
 */
status scratch_post(host *saves, const char *method, const char *id, const char *route,
                    buffer *body, error *err);

#endif
