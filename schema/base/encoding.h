/* The encodings in which editors save text, to and from the UTF-8 that everything else uses. */
#ifndef SCHEMA_BASE_ENCODING_H
#define SCHEMA_BASE_ENCODING_H

#include "schema/base/buffer.h"

typedef enum encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_UTF32 /* It is only told apart, to be refused by name. */
} encoding;

/* Without a byte order mark, the text is taken to start with an ASCII character, as JSON and
 * ConfigNode do: the place of its zero byte then tells. */
encoding encoding_detect(const char *bytes, size_t length);

/* Returns the length of the byte order mark that starts UTF-8 `text`, or 0. */
size_t encoding_mark_length(const char *text, size_t length);

/* Appends the text as UTF-8, with its mark if it has one. A lone surrogate becomes bad UTF-8, for
 * the reader to refuse or mend where it knows the line. */
status encoding_to_utf8(const char *bytes, size_t length, buffer *out, error *err);

/* Appends what that gave, or an edited form of it, in the encoding that it had. */
status encoding_from_utf8(const char *text, size_t length, encoding form, buffer *out, error *err);

#endif
