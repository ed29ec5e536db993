/* The commands, flags and offers in each shell's own notation. */
#include "tools/cli/arguments.h"
#include "tools/cli/command_table.h"
#include "tools/packaging/guides/guides.h"
#include "tools/packaging/guides/offers.h"

typedef void flag_writer(buffer *out, const command *chosen, const flag *option);

static void write_flags(buffer *out, const command *chosen, flag_writer *write) {
    const flag *lists[] = {chosen->flags, chosen->reads_ksp ? KSP_FLAGS : NULL, COMMON_FLAGS};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const flag *option = lists[i]; option && option->name; option++) {
            write(out, chosen, option);
        }
    }
}

/* Writes text that stands inside single quotes, with a backslash before each of `special`. */
static void write_quoted(buffer *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            buffer_append_text(out, "'\\''");
        } else {
            buffer_append_format(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

static void write_name(buffer *out, const command *chosen, const flag *option) {
    (void)chosen;
    buffer_append_format(out, " --%s", option->name);
}

static void write_bash_value(buffer *out, const command *chosen, const flag *option) {
    if (option->value) {
        buffer_append_format(out, "  ['%s --%s']='", chosen->name, option->name);
        offer_for_flag(out, option);
        buffer_append_text(out, "'\n");
    }
}

void write_bash_commands(buffer *out) {
    buffer_append_text(out, "  ['help 1']='words");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        buffer_append_format(out, " %s", COMMANDS[i]->name);
    }
    buffer_append_text(out, "'\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const command *chosen = COMMANDS[i];
        buffer_append_format(out, "  ['%s -']='words", chosen->name);
        write_flags(out, chosen, write_name);
        buffer_append_text(out, "'\n");
        write_flags(out, chosen, write_bash_value);
        for (size_t operand = 0; operand < chosen->most_operands; operand++) {
            buffer_append_format(out, "  ['%s %zu']='", chosen->name, operand + 1);
            offer_for_operand(out, chosen, operand);
            buffer_append_text(out, "'\n");
        }
    }
}

static void write_zsh_flag(buffer *out, const command *chosen, const flag *option) {
    (void)chosen;
    bool repeats = strstr(option->help, "repeat it") != NULL;
    buffer_append_format(out, "    '%s--%s%s[", repeats ? "*" : "", option->name,
                         option->value ? "=" : "");
    write_quoted(out, option->help, "[]:\\");
    buffer_append_text(out, "]");
    if (option->value) {
        buffer_append_text(out, ":");
        write_quoted(out, option->value, ":\\");
        buffer_append_text(out, ": _vesseld_offer ");
        offer_for_flag(out, option);
    }
    buffer_append_text(out, "'\n");
}

void write_zsh_commands(buffer *out) {
    buffer_append_text(out, "commands=(\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        buffer_append_format(out, "  '%s:", COMMANDS[i]->name);
        write_quoted(out, COMMANDS[i]->summary, "\\");
        buffer_append_text(out, "'\n");
    }
    buffer_append_text(out, ")\ncase $words[2] in\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        buffer_append_format(out, "  %s) arguments=(\n", COMMANDS[i]->name);
        write_flags(out, COMMANDS[i], write_zsh_flag);
        for (size_t operand = 0; operand < COMMANDS[i]->most_operands; operand++) {
            buffer_append_text(out, "    ':argument: _vesseld_offer ");
            offer_for_operand(out, COMMANDS[i], operand);
            buffer_append_text(out, "'\n");
        }
        buffer_append_text(out, "  ) ;;\n");
    }
    buffer_append_text(out, "esac\n");
}

static void write_fish_flag(buffer *out, const command *chosen, const flag *option) {
    buffer_append_format(out, "complete -c vesseld -n '__vesseld_in %s' -l %s -d '", chosen->name,
                         option->name);
    write_quoted(out, option->help, "\\");
    if (option->value) {
        buffer_append_text(out, "' -x -a '(__vesseld_offer ");
        offer_for_flag(out, option);
        buffer_append_text(out, ")");
    }
    buffer_append_text(out, "'\n");
}

static void write_name_if_valued(buffer *out, const command *chosen, const flag *option) {
    if (option->value) {
        write_name(out, chosen, option);
    }
}

void write_fish_commands(buffer *out) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const command *chosen = COMMANDS[i];
        buffer_append_format(out, "\ncomplete -c vesseld -n __vesseld_wants_command -a %s -d '",
                             chosen->name);
        write_quoted(out, chosen->summary, "\\");
        buffer_append_text(out, "'\n");
        write_flags(out, chosen, write_fish_flag);
        for (size_t operand = 0; operand < chosen->most_operands; operand++) {
            buffer_append_format(out, "complete -c vesseld -n '__vesseld_at %s %zu", chosen->name,
                                 operand + 1);
            write_flags(out, chosen, write_name_if_valued);
            buffer_append_text(out, "' -a '(__vesseld_offer ");
            offer_for_operand(out, chosen, operand);
            buffer_append_text(out, ")'\n");
        }
    }
}
