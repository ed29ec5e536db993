#include "storage/ksp/values.h"

#include <math.h>
#include <string.h>

#include "schema/base/number.h"
#include "schema/base/slips.h"
#include "schema/base/text.h"

/* Room for a quaternion of the longest doubles, twice over. */
enum { NUMBERS_TEXT_SIZE = 8 * NUMBER_TEXT_SIZE };

/* Returns where the number at the start of `text` ends, spaces included, or null if none does. */
static const char *read_number(const char *text, double *number) {
    static const struct {
        const char *word;
        double value;
    } words[] = {{"NaN", NAN}, {"Infinity", INFINITY}, {"-Infinity", -INFINITY}};
    text += strspn(text, " \t");
    size_t length = number_parse(text, number);
    for (size_t i = 0; length == 0 && i < COUNT_OF(words); i++) {
        if (strncmp(text, words[i].word, strlen(words[i].word)) == 0) {
            length = strlen(words[i].word);
            *number = words[i].value;
        }
    }
    return length > 0 ? text + length + strspn(text + length, " \t") : NULL;
}

static bool read_numbers(config_span span, double *numbers, size_t count) {
    char text[NUMBERS_TEXT_SIZE] = "";
    if (span.length >= sizeof text) {
        return false;
    }
    const char *rest = memcpy(text, span.start, span.length);
    for (size_t i = 0; i < count; i++) {
        rest = read_number(rest, &numbers[i]);
        if (!rest || *rest++ != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

const char *config_slip(config_span span, size_t count) {
    char text[NUMBERS_TEXT_SIZE] = "";
    size_t commas = 0;
    for (size_t i = 0; i < span.length && i + 1 < sizeof text; i++) {
        text[i] = span.start[i];
        commas += text[i] == ',';
    }
    const char *slip = slip_in_quantity(text);
    return commas < count && text_equal(slip, SLIP_DECIMAL_COMMA) ? NULL : slip;
}

status config_numbers(const config_entry *node, const char *name, double *numbers, size_t count,
                      error *err) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = NAN;
    }
    const config_entry *value = config_value(node, name);
    if (value && !read_numbers(value->text, numbers, count)) {
        const char *slip = config_slip(value->text, count);
        return FAIL_ON_LINE(err, STATUS_INVALID, value->line, "%s must be %zu %s, not \"%.*s\"%s%s",
                            name, count, count == 1 ? "number" : "numbers parted by commas",
                            CONFIG_QUOTE(value->text), SLIP_CLAUSE(slip));
    }
    return STATUS_OK;
}

status config_required_number(const config_entry *node, const char *name, double *number,
                              error *err) {
    if (!config_value(node, name)) {
        return FAIL_ON_LINE(err, STATUS_INVALID, node->line, "this %.*s has no %s",
                            CONFIG_QUOTE(node->name), name);
    }
    return config_numbers(node, name, number, 1, err);
}

bool config_value_is(const config_entry *node, const char *name, const char *text) {
    const config_entry *value = config_value(node, name);
    return value && config_span_is(value->text, text);
}

const config_entry *config_find_named(const config_entry *first, const char *wanted) {
    const config_entry *node = first;
    while (node && !config_value_is(node, "name", wanted)) {
        node = config_next(node);
    }
    return node;
}

status config_text(const config_entry *value, const char **text, arena *memory, error *err) {
    *text = NULL;
    if (!value) {
        return STATUS_OK;
    }
    const char *raw = arena_text(memory, value->text.start, value->text.length);
    return ALLOCATED(*text = raw ? text_mend(raw, memory) : NULL, err);
}
