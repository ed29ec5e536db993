#include "schema/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "schema/base/buffer.h"

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

bool text_is_id(const char *text) {
    size_t length = strspn(text, ALPHANUMERIC "_-.");
    return length > 0 && length <= ID_MOST_BYTES && text[length] == '\0' &&
           strchr(ALPHANUMERIC, text[0]);
}

bool text_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool text_has_ending(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

static const char *past_spaces(const char *text) {
    while (text_is_space(*text)) {
        text++;
    }
    return text;
}

size_t text_trim(const char **text) {
    *text = past_spaces(*text);
    size_t length = strlen(*text);
    while (length > 0 && text_is_space((*text)[length - 1])) {
        length--;
    }
    return length;
}

bool text_matches(const char *a, const char *b) {
    a = past_spaces(a);
    b = past_spaces(b);
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return !*past_spaces(a) && !*past_spaces(b);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void text_sort(const char **texts, size_t count) {
    if (count > 1) {
        qsort(texts, count, sizeof *texts, compare_texts);
    }
}

bool text_is_among(const char *text, text_list sorted) {
    return sorted.count > 0 &&
           bsearch(&text, sorted.items, sorted.count, sizeof *sorted.items, compare_texts);
}

size_t text_utf8_length(const char *text) {
    static const unsigned least_code_point[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return 0;
    }
    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    unsigned code_point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    bool shortest = code_point >= least_code_point[length];
    return shortest && !surrogate && code_point <= 0x10ffff ? length : 0;
}

static const char *first_malformed(const char *text) {
    size_t length = 0;
    while (*text && (length = text_utf8_length(text)) > 0) {
        text += length;
    }
    return text;
}

const char *text_mend(const char *text, arena *memory) {
    const char *fault = first_malformed(text);
    if (!*fault) {
        return text;
    }
    buffer mended = {0};
    for (; *fault; text = fault + 1, fault = first_malformed(text)) {
        buffer_append(&mended, text, (size_t)(fault - text));
        buffer_append_text(&mended, UTF8_REPLACEMENT);
    }
    buffer_append_text(&mended, text);
    const char *kept = mended.failure ? NULL : arena_text(memory, mended.bytes, mended.length);
    buffer_release(&mended);
    return kept;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein distance, blind to letter case, over the first ID_MOST_BYTES of each. */
static size_t edit_distance(const char *a, const char *b) {
    size_t width = strnlen(b, ID_MOST_BYTES);
    size_t row[ID_SIZE];
    for (size_t j = 0; j < ID_SIZE; j++) {
        row[j] = j;
    }
    for (size_t i = 0; a[i] && i < ID_MOST_BYTES; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < width; j++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]);
            size_t best = least(diagonal + differs, least(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[width];
}

void suggestion_offer(suggestion *best, const char *candidate) {
    size_t distance = edit_distance(best->word, candidate);
    if (!best->nearest || distance < best->distance) {
        best->nearest = candidate;
        best->distance = distance;
    }
}
