#include "schema/base/slips.h"

#include <ctype.h>
#include <string.h>

#include "schema/base/status.h"

#define LONG_DASH "a typographic dash: type a plain hyphen"
#define ODD_SPACE "a no-break or invisible space: type a plain one"

static const struct {
    const char *character, *slip;
} LOOKALIKES[] = {
    {"\u201c", SLIP_SMART_QUOTES}, {"\u201d", SLIP_SMART_QUOTES}, {"\u201e", SLIP_SMART_QUOTES},
    {"\u2018", SLIP_SMART_QUOTES}, {"\u2019", SLIP_SMART_QUOTES}, {"\u00ab", SLIP_SMART_QUOTES},
    {"\u00bb", SLIP_SMART_QUOTES}, {"\u2013", LONG_DASH},         {"\u2014", LONG_DASH},
    {"\u2212", LONG_DASH},         {"\u00a0", ODD_SPACE},         {"\u202f", ODD_SPACE},
    {"\u200b", ODD_SPACE},         {"\u3000", ODD_SPACE},         {"\ufeff", ODD_SPACE},
};

const char *slip_of_character(const char *text, size_t length) {
    for (size_t i = 0; length > 0 && (unsigned char)text[0] >= 0x80 && i < COUNT_OF(LOOKALIKES);
         i++) {
        size_t size = strlen(LOOKALIKES[i].character);
        if (size <= length && memcmp(text, LOOKALIKES[i].character, size) == 0) {
            return LOOKALIKES[i].slip;
        }
    }
    return NULL;
}

const char *slip_in_quantity(const char *text) {
    size_t length = strlen(text);
    if ((text[0] == '"' || text[0] == '\'') && strspn(text + 1, "+-.0123456789") > 0) {
        return SLIP_QUOTED_NUMBER;
    }
    for (size_t i = 0; i < length; i++) {
        const char *slip = slip_of_character(text + i, length - i);
        if (slip) {
            return slip;
        }
    }
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > text && isdigit((unsigned char)comma[-1]) && isdigit((unsigned char)comma[1])) {
            return SLIP_DECIMAL_COMMA;
        }
    }
    return NULL;
}
