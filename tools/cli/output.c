#include "tools/cli/output.h"

#include "schema/base/text.h"
#include "storage/files.h"
#include "tools/cli/arguments.h"

status output_check(invocation *call, const char *what, error *err) {
    const char *output = flag_value(call, "output");
    if (!output) {
        return STATUS_OK;
    }
    /* For `advance`, --output names a save, and the habit must not cost one. */
    if (text_has_ending(output, ".sfs") || text_has_ending(output, ".db")) {
        return MISUSE(call, err, "--output: %.200s is the name of a save, not of %s", output, what);
    }
    struct stat found;
    if (lstat(output, &found) == 0 && !S_ISREG(found.st_mode)) {
        return MISUSE(call, err, "--output: %.200s is not a plain file, and would be replaced",
                      output);
    }
    return STATUS_OK;
}

status output_deliver(invocation *call, const buffer *document, error *err) {
    const char *output = flag_value(call, "output");
    if (output) {
        return file_replace(output, document, NULL, err);
    }
    buffer_append(&call->out, document->bytes, document->length);
    return STATUS_OK;
}
