#include "storage/ksp/ratings.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "schema/base/number.h"
#include "storage/ksp/values.h"

#define SEPARATORS ", \t"

/* Room for the twelve numbers of a contract, or the seven of a node, and more. */
enum { LIST_TEXT_SIZE = 16 * NUMBER_TEXT_SIZE };

const config_entry *rating_value(const config_entry *node, const char *name) {
    return node ? config_value(node, name) : NULL;
}

const config_entry *rating_node(const config_entry *node, const char *name) {
    return node ? config_node(node, name) : NULL;
}

static void copy_start(const config_entry *value, char text[LIST_TEXT_SIZE]) {
    size_t length = value ? value->text.length : 0;
    length = length < LIST_TEXT_SIZE ? length : LIST_TEXT_SIZE - 1;
    memcpy(text, value ? value->text.start : "", length);
    text[length] = '\0';
}

size_t rating_list(const config_entry *value, double *numbers, size_t most) {
    char text[LIST_TEXT_SIZE];
    copy_start(value, text);
    size_t count = 0;
    for (const char *rest = text; count < most; count++) {
        rest += strspn(rest, SEPARATORS);
        size_t length = number_parse(rest, &numbers[count]);
        if (length == 0 || !isfinite(numbers[count])) {
            break;
        }
        rest += length;
    }
    for (size_t i = count; i < most; i++) {
        numbers[i] = NAN;
    }
    return count;
}

const char *rating_slip(const config_entry *value) {
    double numbers[3];
    size_t count = rating_list(value, numbers, COUNT_OF(numbers));
    bool is_pair = count == 2 && !memchr(value->text.start, '.', value->text.length);
    return is_pair || count == 0 ? config_slip(value->text, 1) : NULL;
}

double rating_number(const config_entry *node, const char *name, double fallback) {
    const config_entry *value = rating_value(node, name);
    double number = NAN;
    if (value && !rating_slip(value)) {
        rating_list(value, &number, 1);
    }
    return value ? number : fallback;
}

bool rating_is(const config_entry *node, const char *name, const char *word) {
    const config_entry *value = rating_value(node, name);
    return value && value->text.length == strlen(word) &&
           strncasecmp(value->text.start, word, value->text.length) == 0;
}

bool rating_flag(const config_entry *node, const char *name, bool fallback) {
    return fallback ? !rating_is(node, name, "false") : rating_is(node, name, "true");
}

bool rating_lists(const config_entry *value, const char *word) {
    char text[LIST_TEXT_SIZE];
    copy_start(value, text);
    for (const char *rest = text; *rest; rest += strspn(rest, SEPARATORS)) {
        size_t length = strcspn(rest, SEPARATORS);
        if (length == strlen(word) && strncasecmp(rest, word, length) == 0) {
            return true;
        }
        rest += length;
    }
    return false;
}

bool rating_same(const config_entry *a, const config_entry *b) {
    return a && b && a->text.length == b->text.length &&
           memcmp(a->text.start, b->text.start, a->text.length) == 0;
}
