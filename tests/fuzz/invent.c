#include "tests/fuzz/invent.h"

enum { MOST_DEPTH = 4, MOST_ITEMS = 3, MOST_EXTRA_FIELDS = 3, TRIES = 8 };

#define ONE_OF(items, seed) (items)[fuzz_pick(seed, COUNT_OF(items))]

const char *invent_name(unsigned *seed) {
    static const char *const NAMES[] = {
        "v",      "w",      "a",     "b",       "ship",    "relay",  "base",   "faller",
        "doomed", "ghost",  "pawn",  "hopper",  "leaving", "hungry", "nobody", "follower",
        "Sun",    "Kerbin", "Mun",   "Earth",   "Moon",    "core",   "tank",   "engine",
        "top",    "bottom", "fuel",  "charge",  "gravity", "wind",   "jeb",    "open",
        "low",    "push",   "motor", "capsule", "0",       "1",      "<\"=\n", "Zoë 月"};
    return ONE_OF(NAMES, seed);
}

static unsigned variant_of(const value_type *type, const json_t *record) {
    const char *tag =
        type->tagged ? json_string_value(json_object_get(record, type->fields->name)) : NULL;
    int choice = tag ? choice_find(type->fields->type, tag) : -1;
    return choice < 0 ? ~0U : VARIANT(choice);
}

static bool applies(const field *entry, unsigned variant) {
    return !entry->variants || (entry->variants & variant);
}

const field *invent_field(const value_type *type, const json_t *record, unsigned *seed) {
    const field *entry = &type->fields[fuzz_pick(seed, type->count)];
    for (int i = 0; i < TRIES && !applies(entry, variant_of(type, record)); i++) {
        entry = &type->fields[fuzz_pick(seed, type->count)];
    }
    return entry->form == FORM_EMBEDDED ? invent_field(entry->type, record, seed) : entry;
}

static double invent_number(range bounds, unsigned *seed) {
    static const double PLAIN[] = {0, 0.1, 1, 1, 2, 10, 1000, 1e5, 1e7};
    double number = fuzz_pick(seed, 2) ? ONE_OF(PLAIN, seed) : fuzz_awkward_number(seed);
    return fmin(fmax(number, bounds.least), bounds.most);
}

static json_t *invent_numbers(size_t count, range bounds, unsigned *seed) {
    json_t *numbers = json_array();
    while (count-- > 0) {
        json_array_append_new(numbers, json_real(invent_number(bounds, seed)));
    }
    return numbers;
}

static json_t *invent_at(const field *entry, int depth, unsigned *seed);

static void add_required(const value_type *type, json_t *record, int depth, unsigned *seed) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            add_required(entry->type, record, depth, seed);
        } else if (entry->required && applies(entry, variant_of(type, record))) {
            json_object_set_new(record, entry->name, invent_at(entry, depth + 1, seed));
        }
    }
}

static json_t *invent_record(const value_type *type, int depth, unsigned *seed) {
    if (type->bare) {
        return invent_at(type->fields, depth, seed);
    }
    json_t *record = json_object();
    add_required(type, record, depth, seed);
    for (size_t i = depth < MOST_DEPTH ? fuzz_pick(seed, MOST_EXTRA_FIELDS + 1) : 0; i > 0; i--) {
        const field *entry = invent_field(type, record, seed);
        if (!json_object_get(record, entry->name)) {
            json_object_set_new(record, entry->name, invent_at(entry, depth + 1, seed));
        }
    }
    return record;
}

static json_t *invent_item(const field *entry, int depth, unsigned *seed) {
    static const char *const TIMES[] = {"now", "now+1s", "now-9s", "now+2h", "now+9d", "now+3y"};
    const value_type *type = entry->type;
    const range bounds = field_range(entry);
    switch (type->kind) {
    case VALUE_MOMENT:
        return fuzz_pick(seed, 3) ? json_string(ONE_OF(TIMES, seed))
                                  : json_real(invent_number(bounds, seed));
    case VALUE_NUMBER:
    case VALUE_DURATION:
        return json_real(invent_number(bounds, seed));
    case VALUE_INTEGER:
        return json_real(round(invent_number(bounds, seed)));
    case VALUE_BOOLEAN:
        return json_boolean(fuzz_pick(seed, 2));
    case VALUE_CHOICE:
        return json_pack("s?", type->choices[fuzz_pick(seed, type->count)]);
    case VALUE_TEXT:
    case VALUE_ID:
        return json_string(invent_name(seed));
    case VALUE_OBJECT:
        return json_pack("{so}", invent_name(seed), invent_numbers(1, bounds, seed));
    case VALUE_VECTOR:
    case VALUE_TENSOR:
        return invent_numbers(3, bounds, seed);
    case VALUE_ROTATION:
        return json_pack("[ffff]", 0.6, 0.0, 0.0, 0.8);
    case VALUE_MATRIX:
        return json_pack("[[fii][ifi][iif]]", invent_number(bounds, seed), 0, 0, 0,
                         invent_number(bounds, seed), 0, 0, 0, invent_number(bounds, seed));
    case VALUE_TRIANGLE:
        return json_pack("[iii]", 0, 1, (int)fuzz_pick(seed, 4));
    case VALUE_RECORD:
        break;
    }
    return invent_record(type, depth, seed);
}

static json_t *invent_at(const field *entry, int depth, unsigned *seed) {
    if (entry->form != FORM_LIST && entry->form != FORM_MAP) {
        return invent_item(entry, depth, seed);
    }
    json_t *items = entry->form == FORM_LIST ? json_array() : json_object();
    for (size_t i = depth < MOST_DEPTH ? 1 + fuzz_pick(seed, MOST_ITEMS) : 0; i > 0; i--) {
        json_t *item = invent_item(entry, depth + 1, seed);
        if (entry->form == FORM_LIST) {
            json_array_append_new(items, item);
        } else {
            json_object_set_new(items, invent_name(seed), item);
        }
    }
    return items;
}

json_t *invent_value(const field *entry, unsigned *seed) {
    return invent_at(entry, 0, seed);
}
