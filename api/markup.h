/* Users' text inside HTML and XML. */
#ifndef API_MARKUP_H
#define API_MARKUP_H

#include "schema/base/terminal.h"

/* Appends `text` so that it is text, in an element or in a quoted attribute. */
void markup_append(buffer *out, const char *text);

/* The same for any bytes at all, as terminal_append shows them: XML has no way to write most
 * control characters. */
void markup_append_shown(buffer *out, const char *text, size_t most_columns);

#endif
