/* The usual slips in what people type or paste, each with one wording wherever it is met. None is
 * guessed at: these only explain text that has been refused. */
#ifndef SCHEMA_BASE_SLIPS_H
#define SCHEMA_BASE_SLIPS_H

#include <stddef.h>

#define SLIP_DECIMAL_COMMA "a decimal comma: write a point, and nothing between thousands"
#define SLIP_QUOTED_NUMBER "a number in quotes: remove them"
#define SLIP_SMART_QUOTES "smart quotes: type plain ones"

/* Returns the slip if `text` starts with a character that word processors put in place of a plain
 * one, or null. */
const char *slip_of_character(const char *text, size_t length);

/* Returns the slip that keeps `text` from being one number or quantity, or null. */
const char *slip_in_quantity(const char *text);

/* The arguments for "%s%s" that end a message with a slip, which may be null. */
#define SLIP_CLAUSE(slip) (slip) ? "; it has " : "", (slip) ? (slip) : ""

#endif
