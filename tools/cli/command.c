/* Writes a command's output, and its warnings and errors. */
#include "tools/cli/command.h"

#include "schema/base/terminal.h"

status invocation_flush(invocation *call, error *err) {
    TRY(buffer_check(&call->out, err));
    size_t length = call->quiet ? 0 : call->out.length;
    bool written = fwrite(buffer_text(&call->out), 1, length, stdout) == length;
    buffer_clear(&call->out);
    if (!written || fflush(stdout) != 0) {
        return error_from_system(err, "write to", "standard output");
    }
    return STATUS_OK;
}

void report_line(const char *kind, const char *text) {
    buffer line = {0};
    terminal_append(&line, text, TERMINAL_ANY_WIDTH);
    fprintf(stderr, "vesseld: %s%s\n", kind, line.failure ? "out of memory" : buffer_text(&line));
    buffer_release(&line);
}
