/* Changes one value of a ConfigNode text and leaves its braces alone, so that most inputs get past
 * the parser to the importer. */
#include "schema/base/buffer.h"
#include "schema/base/number.h"
#include "tests/fuzz/fuzz.h"

typedef struct stretch {
    size_t start, end;
} stretch;

/* Returns the text between some "=" and the end of its line; it is empty if there is none. */
static stretch pick_value(const uint8_t *data, size_t size, unsigned *seed) {
    size_t from = fuzz_pick(seed, size);
    const uint8_t *equals = memchr(data + from, '=', size - from);
    size_t start = equals ? (size_t)(equals - data) + 1 : size;
    const uint8_t *end = memchr(data + start, '\n', size - start);
    return (stretch){start, end ? (size_t)(end - data) : size};
}

/* Narrows a list such as "0,1,0" to one of its items. */
static stretch pick_item(const uint8_t *data, stretch list, unsigned *seed) {
    for (;;) {
        const uint8_t *comma = memchr(data + list.start, ',', list.end - list.start);
        if (!comma) {
            return list;
        }
        if (fuzz_pick(seed, 3) == 0) {
            return (stretch){list.start, (size_t)(comma - data)};
        }
        list.start = (size_t)(comma - data) + 1;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    if (size == 0 || fuzz_pick(&seed, 3) == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    stretch old = pick_value(data, size, &seed);
    stretch other = pick_value(data, size, &seed);
    bool numeric = fuzz_pick(&seed, 4) > 0;
    old = numeric ? pick_item(data, old, &seed) : old;
    buffer text = {0};
    buffer_append(&text, data, old.start);
    if (numeric) {
        bool unknown = fuzz_pick(&seed, 16) == 0;
        buffer_append_text(&text, number_format(unknown ? NAN : fuzz_awkward_number(&seed)).text);
    } else {
        buffer_append(&text, data + other.start, other.end - other.start);
    }
    buffer_append(&text, data + old.end, size - old.end);
    size_t length = text.length < most ? text.length : most;
    memcpy(data, buffer_text(&text), length);
    buffer_release(&text);
    return length;
}
