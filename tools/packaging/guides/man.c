/* The man page's sections on commands and options, in roff. */
#include "tools/cli/arguments.h"
#include "tools/cli/command_table.h"
#include "tools/packaging/guides/guides.h"

/* Characters that roff would obey, or would print as others that a shell does not take. */
static const char *const ESCAPES[] = {
    ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['"'] = "\\(dq",
    ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti",
};

static void write_span(buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned char letter = (unsigned char)text[i];
        if (letter < COUNT_OF(ESCAPES) && ESCAPES[letter]) {
            buffer_append_text(out, ESCAPES[letter]);
        } else {
            buffer_append(out, text + i, 1);
        }
    }
}

static void write_between(buffer *out, const char *before, const char *text, const char *after) {
    buffer_append_text(out, before);
    write_span(out, text, strlen(text));
    buffer_append_text(out, after);
}

/* A line that is indented is a command to type, and any other is prose. */
static void write_lines(buffer *out, const char *text) {
    bool in_example = false;
    while (*text) {
        size_t indent = strspn(text, " ");
        size_t length = strcspn(text, "\n");
        if (in_example != (indent > 0)) {
            in_example = !in_example;
            buffer_append_text(out, in_example ? ".IP\n.EX\n" : ".EE\n.PP\n");
        }
        if (length > indent) {
            buffer_append_text(out, text[indent] == '.' ? "\\&" : "");
            write_span(out, text + indent, length - indent);
            buffer_append_text(out, "\n");
        }
        text += length + (text[length] == '\n');
    }
    buffer_append_text(out, in_example ? ".EE\n" : "");
}

static void write_flags(buffer *out, const flag *list) {
    for (; list && list->name; list++) {
        write_between(out, ".TP\n\\fB\\-\\-", list->name, "\\fR");
        if (list->value) {
            write_between(out, " \\fI", list->value, "\\fR");
        }
        write_between(out, "\n\\&", list->help, "\n");
    }
}

static void write_command(buffer *out, const command *chosen) {
    write_between(out, ".SS vesseld ", chosen->name, chosen->operands[0] ? " " : "");
    write_between(out, "", chosen->operands, "\n");
    write_between(out, "", chosen->summary, ".\n");
    write_lines(out, chosen->details);
    buffer_append_text(out, chosen->reads_ksp ? "It takes the options for a KSP file.\n" : "");
    write_flags(out, chosen->flags);
    buffer_append_text(out, ".PP\nFor example:\n");
    write_lines(out, chosen->examples);
}

void write_man_commands(buffer *out) {
    buffer_append_text(out, ".SH COMMANDS\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        write_command(out, COMMANDS[i]);
    }
    buffer_append_text(out, ".SH OPTIONS\n.SS Options of every command\n");
    write_flags(out, COMMON_FLAGS);
    buffer_append_text(out, ".SS Options for a KSP file\n");
    write_flags(out, KSP_FLAGS);
}
