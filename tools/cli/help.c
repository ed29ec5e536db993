#include "tools/cli/help.h"

#include <string.h>

#include "tools/cli/arguments.h"
#include "tools/cli/command_table.h"

enum { FLAG_COLUMN_WIDTH = 20 };

static const char SAVE_HELP[] =
    "SAVE is the id of a save in the data folder, or a path to a database (.db), a save\n"
    "folder (write ./NAME) or a KSP save (.sfs).\n";

static const char OVERVIEW_EXAMPLES[] =
    "  vesseld new career\n"
    "  vesseld launch career examples/tug.json --orbit Kerbin:100km --id tug\n"
    "  vesseld advance career --by 6h\n"
    "  vesseld vessels career\n"
    "  vesseld serve --demo\n";

/* A long flag has its help on the next line. */
static void list_flags(buffer *out, const char *heading, const flag *list) {
    buffer_append_format(out, "\n%s:\n", heading);
    for (; list->name; list++) {
        size_t start = out->length;
        buffer_append_format(out, "  --%s %s", list->name, list->value ? list->value : "");
        int room = FLAG_COLUMN_WIDTH - (int)(out->length - start);
        buffer_append_format(out, "%s%*s%s\n", room < 2 ? "\n" : "",
                             room < 2 ? FLAG_COLUMN_WIDTH : room, "", list->help);
    }
}

void help_overview(buffer *out) {
    buffer_append_text(out, "vesseld simulates spacecraft saves: as a service, by hand or from "
                            "cron.\n\n"
                            "Usage: vesseld COMMAND [ARGUMENTS] [OPTIONS]\n"
                            "       vesseld COMMAND --help\n"
                            "       vesseld --version\n\nCommands:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        buffer_append_format(out, "  %-12s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    buffer_append_format(out, "\n%s", SAVE_HELP);
    list_flags(out, "Options of every command", COMMON_FLAGS);
    buffer_append_format(out, "\nExamples:\n%s", OVERVIEW_EXAMPLES);
    buffer_append_text(out, "\nExit status: 0 done, 1 failed, 2 wrong usage, 75 busy (try again "
                            "later).\n");
}

void help_command(buffer *out, const command *chosen) {
    buffer_append_format(out, "Usage: vesseld %s %s%s[OPTIONS]\n\n%s.\n%s", chosen->name,
                         chosen->operands, chosen->operands[0] ? " " : "", chosen->summary,
                         chosen->details);
    if (strstr(chosen->operands, "SAVE")) {
        buffer_append_format(out, "\n%s", SAVE_HELP);
    }
    if (chosen->flags) {
        list_flags(out, "Options", chosen->flags);
    }
    if (chosen->reads_ksp) {
        list_flags(out, "Options for a KSP file", KSP_FLAGS);
    }
    list_flags(out, "Options of every command", COMMON_FLAGS);
    buffer_append_format(out, "\nExamples:\n%s", chosen->examples);
}
