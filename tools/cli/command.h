/* What a subcommand is, and what it is given. Its description drives parsing and --help alike. */
#ifndef TOOLS_CLI_COMMAND_H
#define TOOLS_CLI_COMMAND_H

#include <stdio.h>

#include "schema/codec/field.h"
#include "tools/cli/client/client.h"

enum { MOST_OPERANDS = 3, MOST_FLAGS = 40 };

/* A list of these ends with a null name. */
typedef struct flag {
    const char *name;  /* Without its dashes. */
    const char *value; /* What --help calls its value, or null if it takes none. */
    const char *help;
} flag;

typedef struct invocation {
    const struct command *command;
    const char *operands[MOST_OPERANDS]; /* Null where left out. */
    const flag *flags[MOST_FLAGS];       /* The command's own, and then the common ones. */
    const char *values[MOST_FLAGS];      /* Of each flag: null if left out, "" if it takes none. */
    size_t flag_count;
    bool json, quiet;
    bool misused; /* The failure lies in the command line itself. */
    text_list kernel_paths, webhook_urls, origins;
    kernel **kernels; /* As many as `store` has. */
    client_def store;
    arena memory;
    buffer out; /* Goes to standard output once the command has let go of its save. */
} invocation;

typedef struct command {
    const char *name, *operands, *summary;
    size_t least_operands, most_operands;
    const flag *flags; /* May be null. */
    bool reads_ksp;    /* It takes KSP_FLAGS too. */
    const char *details, *examples;
    status (*run)(invocation *call, error *err);
} command;

extern const command SERVE_COMMAND, NEW_COMMAND, LAUNCH_COMMAND, ADVANCE_COMMAND, STATUS_COMMAND,
    VESSELS_COMMAND, TRAJECTORY_COMMAND, ECLIPSES_COMMAND, APPROACHES_COMMAND, EVENTS_COMMAND,
    IMPORT_COMMAND, EXPORT_COMMAND, API_COMMAND, CLOCK_COMMAND, REPORT_COMMAND, CHECK_COMMAND,
    BACKUP_COMMAND, RESTORE_COMMAND, WORKER_COMMAND;

/* Fails as a mistake in the command line. */
#define MISUSE(call, err, ...) ((call)->misused = true, INVALID(err, "", __VA_ARGS__))

/* Writes out and empties `call->out`; with --quiet it only empties it. */
status invocation_flush(invocation *call, error *err);

/* Writes one line to standard error, after the program's name. */
void report_line(const char *kind, const char *text);

#endif
