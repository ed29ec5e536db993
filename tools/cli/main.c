/* vesseld: picks the subcommand, runs it, and turns its status into a message and an exit code. */
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

#include "schema/base/text.h"
#include "tools/cli/allocator.h"
#include "tools/cli/arguments.h"
#include "tools/cli/command_table.h"
#include "tools/cli/help.h"
#include "tools/cli/secrets.h"

enum { EXIT_USAGE = 2 };

static status find_command(invocation *call, const char *name, error *err) {
    if (name[0] == '-') {
        return MISUSE(call, err, "the command comes first, and its options after it");
    }
    TRY(secret_refuse(call, name, "the command", err));
    suggestion best = {.word = name};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (text_matches(COMMANDS[i]->name, name)) {
            call->command = COMMANDS[i];
            return STATUS_OK;
        }
        suggestion_offer(&best, COMMANDS[i]->name);
    }
    return MISUSE(call, err, "no command is called \"%.80s\"; the nearest is \"%s\"", name,
                  best.nearest);
}

static status dispatch(invocation *call, int count, char **words, error *err) {
    if (count < 1) {
        return MISUSE(call, err, "a command is needed, such as serve, new, launch or advance");
    }
    if (text_equal(words[0], "--version")) {
        buffer_append_text(&call->out, "vesseld " VESSELD_VERSION "\n");
        return STATUS_OK;
    }
    bool wants_help = text_equal(words[0], "--help") || text_equal(words[0], "-h") ||
                      text_equal(words[0], "help");
    if (wants_help && count == 1) {
        help_overview(&call->out);
        return STATUS_OK;
    }
    TRY(find_command(call, words[wants_help ? 1 : 0], err));
    if (!wants_help) {
        TRY(arguments_read(call, count, words, err));
    }
    if (wants_help || flag_value(call, "help")) {
        help_command(&call->out, call->command);
        return STATUS_OK;
    }
    return call->command->run(call, err);
}

static int report_failure(const invocation *call, const error *err) {
    char text[ERROR_TEXT_SIZE];
    report_line("", error_describe(err, text));
    if (call->misused) {
        fprintf(stderr, "Try 'vesseld %s%s--help'.\n", call->command ? call->command->name : "",
                call->command ? " " : "");
        return EXIT_USAGE;
    }
    return err->status == STATUS_BUSY ? EX_TEMPFAIL : EXIT_FAILURE;
}

/* A script saved with CRLF leaves a CR on each line's last word, or as one. Returns the new count.
 */
static int drop_carriage_return(int count, char **words) {
    if (count < 2 || !text_ends_with(words[count - 1], "\r")) {
        return count;
    }
    *strrchr(words[count - 1], '\r') = '\0';
    if (!words[count - 1][0]) {
        words[--count] = NULL;
    }
    return count;
}

int main(int argc, char **argv) {
    if (argc > 1 &&
        (text_matches(SERVE_COMMAND.name, argv[1]) || text_matches(WORKER_COMMAND.name, argv[1]))) {
        allocator_restart_lean(argv);
    }
    /* Only for the widths of characters. All text is UTF-8, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* All dates are UTC, and gmtime would take leap seconds from a zone such as right/UTC. */
    setenv("TZ", "UTC0", 1);
    /* A write past the limit on file size then fails as a full disk does, and is rolled back. */
    signal(SIGXFSZ, SIG_IGN);

    invocation call = {0};
    error failure = {0};
    error unwritten = {0};
    status result = dispatch(&call, drop_carriage_return(argc, argv) - 1, argv + 1, &failure);
    int code = EXIT_SUCCESS;
    if (invocation_flush(&call, &unwritten) != STATUS_OK) {
        code = report_failure(&call, &unwritten);
    }
    if (result != STATUS_OK) {
        code = report_failure(&call, &failure);
    }
    for (size_t i = 0; i < call.store.host.kernels.count; i++) {
        kernel_free(call.kernels[i]);
    }
    buffer_release(&call.out);
    arena_release(&call.memory);
    return code;
}
