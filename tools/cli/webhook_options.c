#include "tools/cli/webhook_options.h"

#include <stdlib.h>
#include <string.h>

#include "api/webhooks/sender.h"
#include "api/webhooks/signing.h"
#include "tools/cli/arguments.h"

#define SECRET_FLAG "webhook-secret-file"
#define SECRET_VARIABLE "VESSELD_WEBHOOK_SECRET"

enum { MOST_SECRET_BYTES = 4096 };

static void warn(const char *text) {
    report_line("warning: ", text);
}

static status read_urls(invocation *call, webhook_set *hooks, error *err) {
    const text_list urls = call->webhook_urls;
    webhook *items = NULL;
    if (urls.count > MOST_WEBHOOKS) {
        return MISUSE(call, err, "--webhook may be given %d times at most", MOST_WEBHOOKS);
    }
    TRY(ARENA_NEW(&call->memory, items, urls.count, err));
    for (size_t i = 0; i < urls.count; i++) {
        error cause;
        if (webhook_from_url(urls.items[i], &items[i], &cause) != STATUS_OK) {
            return MISUSE(call, err, "--webhook number %zu: %s", i + 1, cause.detail);
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(urls.items[earlier], urls.items[i]) == 0) {
                return MISUSE(call, err, "--webhook number %zu repeats number %zu", i + 1,
                              earlier + 1);
            }
        }
    }
    *hooks = (webhook_set){items, urls.count, .warn = warn};
    return STATUS_OK;
}

static status read_secret_file(const char *path, webhook_secret *secret, arena *memory,
                               error *err) {
    char text[MOST_SECRET_BYTES + 1];
    FILE *file = fopen(path, "re");
    if (!file) {
        return error_from_system(err, "open", "the file");
    }
    size_t length = fread(text, 1, sizeof text, file);
    status result = ferror(file) ? error_from_system(err, "read", "the file") : STATUS_OK;
    fclose(file);
    TRY(result);
    if (length > MOST_SECRET_BYTES) {
        return INVALID(err, "", "the secret is past the limit of %d bytes", MOST_SECRET_BYTES);
    }
    return signing_read_secret(text, length, secret, memory, err);
}

static status read_secret(invocation *call, webhook_secret *secret, error *err) {
    const char *path = flag_value(call, SECRET_FLAG);
    const char *text = getenv(SECRET_VARIABLE);
    if (!path && !text) {
        return STATUS_OK;
    }
    status result = path ? read_secret_file(path, secret, &call->memory, err)
                         : signing_read_secret(text, strlen(text), secret, &call->memory, err);
    if (result != STATUS_OK) {
        error_in(err, "%s", path ? "--" SECRET_FLAG : "$" SECRET_VARIABLE);
    }
    return result;
}

status webhook_options_read(invocation *call, error *err) {
    if (call->webhook_urls.count == 0) {
        return flag_value(call, SECRET_FLAG)
                   ? MISUSE(call, err, "--" SECRET_FLAG " needs --webhook")
                   : STATUS_OK;
    }
    if (call->store.server) {
        return MISUSE(call, err, "--webhook cannot go with --server: give it to the service");
    }
    webhook_set *hooks = &call->store.host.webhooks;
    TRY(read_urls(call, hooks, err));
    return read_secret(call, &hooks->secret, err);
}
