/* Text that is safe to show. Names come from users and from files, and a terminal obeys the control
 * characters in what it is sent. */
#ifndef SCHEMA_BASE_TERMINAL_H
#define SCHEMA_BASE_TERMINAL_H

#include <stdint.h>

#include "schema/base/buffer.h"

#define TERMINAL_ANY_WIDTH SIZE_MAX

/* Appends `text`, with control characters, line breaks and changes of direction as \uXXXX, and
 * bytes that are not UTF-8 as U+FFFD. What is past `most_columns` gives way to one ellipsis.
 * Returns the columns taken, which are right only if LC_CTYPE is a UTF-8 locale. */
size_t terminal_append(buffer *out, const char *text, size_t most_columns);

#endif
