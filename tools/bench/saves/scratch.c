#include "tools/bench/saves/scratch.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/api.h"

enum { FIRST_FAILURE = 300 };

status scratch_host(const scratch_saves *scratch, host **opened, error *err) {
    return host_open(&(host_def){.data = scratch->folder, .simd = simd_best_level()}, opened, err);
}

status scratch_open(scratch_saves *scratch, error *err) {
    const char *parent = getenv("TMPDIR");
    *scratch = (scratch_saves){0};
    TRY(path_format(scratch->folder, err, "%s/vesseld-bench-XXXXXX", parent ? parent : "/tmp"));
    if (!mkdtemp(scratch->folder)) {
        return error_from_system(err, "create", scratch->folder);
    }
    status result = scratch_host(scratch, &scratch->saves, err);
    if (result != STATUS_OK) {
        scratch_close(scratch);
    }
    return result;
}

void scratch_close(scratch_saves *scratch) {
    host_close(scratch->saves);
    scratch->saves = NULL;
    folder_remove(scratch->folder, &(error){0});
}

status scratch_request(host *saves, const char *method, const char *body, error *err,
                       const char *target, ...) {
    char path[API_HEADER_SIZE];
    va_list arguments;
    va_start(arguments, target);
    vsnprintf(path, sizeof path, target, arguments);
    va_end(arguments);
    api_request request = {method, path, body, .body_length = body ? strlen(body) : 0};
    api_reply reply;
    api_handle(saves, &request, &reply);
    status result = reply.status < FIRST_FAILURE
                        ? STATUS_OK
                        : FAIL(err, STATUS_CONFLICT, "%s %s gave %d: %s", method, path,
                               reply.status, reply.body.bytes ? reply.body.bytes : "");
    buffer_release(&reply.body);
    return result;
}

status scratch_post(host *saves, const char *method, const char *id, const char *route,
                    buffer *body, error *err) {
    TRY(buffer_check(body, err));
    for (size_t i = 0; i < body->length; i++) {
        if (body->bytes[i] == '\'') {
            body->bytes[i] = '"';
        }
    }
    TRY(scratch_request(saves, method, body->bytes, err, "/v1/saves/%s%s", id, route));
    buffer_clear(body);
    return STATUS_OK;
}
