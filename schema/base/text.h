/* Small facts about strings that several readers share: ids, UTF-8, and likely misspellings. */
#ifndef SCHEMA_BASE_TEXT_H
#define SCHEMA_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "schema/base/arena.h"

enum { ID_MOST_BYTES = 64, ID_SIZE = ID_MOST_BYTES + 1 };

#define ID_RULE "1 to 64 of A-Z a-z 0-9 _ - . starting with a letter or digit"
#define UTF8_REPLACEMENT "\xef\xbf\xbd"

/* An id is safe as a file name and as a segment of a URL. */
bool text_is_id(const char *text);

/* Compares two strings, either of which may be null. */
bool text_equal(const char *a, const char *b);
bool text_ends_with(const char *text, const char *suffix);

/* The same in any letter case, for a file's ending. */
bool text_has_ending(const char *text, const char *ending);

static inline bool text_is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

/* Moves `*text` past any spaces, and returns its length without those at its end. */
size_t text_trim(const char **text);

/* Returns whether two words are the same but for letter case and spaces round them. */
bool text_matches(const char *a, const char *b);

/* Sorts by bytes, in any locale. With none, `texts` may be null. */
void text_sort(const char **texts, size_t count);

/* Returns whether `text` is in a list that is sorted in that way. */
bool text_is_among(const char *text, text_list sorted);

/* Returns the length of the well-formed UTF-8 character that starts `text`, or 0. */
size_t text_utf8_length(const char *text);

/* Returns `text` itself if it is UTF-8, and otherwise a copy with U+FFFD for each byte that is not.
 * Null if memory has run out. */
const char *text_mend(const char *text, arena *memory);

/* Finds, among candidates offered one by one, the nearest to a misspelt word. */
typedef struct suggestion {
    const char *word;
    const char *nearest; /* Null until one is offered. */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *best, const char *candidate);

#endif
