/* The parts of the man page and of the shells' completions that come from the table of commands.
 * Each stands for @COMMANDS@ in its template. */
#ifndef TOOLS_PACKAGING_GUIDES_GUIDES_H
#define TOOLS_PACKAGING_GUIDES_GUIDES_H

#include "schema/base/buffer.h"

void write_man_commands(buffer *out);
void write_bash_commands(buffer *out);
void write_zsh_commands(buffer *out);
void write_fish_commands(buffer *out);

#endif
