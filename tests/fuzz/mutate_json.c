/* Changes or adds one value in a JSON tree. Most changes to the bytes stop at jansson, which is not
 * instrumented, and so teach the fuzzer nothing about the decoder behind it. */
#include "tests/fuzz/invent.h"

/* A value, and where its holder keeps it. */
typedef struct slot {
    json_t *holder, *value;
    const char *key; /* Null in an array. */
    size_t index;
} slot;

static size_t width_of(const json_t *json) {
    return json_array_size(json) + json_object_size(json);
}

static slot slot_at(json_t *holder, size_t index) {
    if (json_is_array(holder)) {
        return (slot){holder, json_array_get(holder, index), NULL, index};
    }
    void *at = json_object_iter(holder);
    for (size_t i = 0; i < index; i++) {
        at = json_object_iter_next(holder, at);
    }
    return (slot){holder, json_object_iter_value(at), json_object_iter_key(at), index};
}

/* Walks down at random, mostly to a leaf. */
static slot pick_slot(json_t *root, unsigned *seed) {
    slot found = {.value = root};
    do {
        found = slot_at(found.value, fuzz_pick(seed, width_of(found.value)));
    } while (width_of(found.value) > 0 && fuzz_pick(seed, 8) > 0);
    return found;
}

static void replace(slot place, json_t *value) {
    if (place.key) {
        json_object_set_new(place.holder, place.key, value);
    } else {
        json_array_set_new(place.holder, place.index, value);
    }
}

/* Returns a value of the same type as `old`, if one turns up. */
static json_t *other_value(json_t *root, const json_t *old, unsigned *seed) {
    enum { TRIES = 20 };
    if (json_is_number(old)) {
        return json_real(fuzz_awkward_number(seed));
    }
    json_t *found = pick_slot(root, seed).value;
    for (int i = 0; i < TRIES && json_typeof(found) != json_typeof(old); i++) {
        found = pick_slot(root, seed).value;
    }
    return json_deep_copy(found);
}

static void mutate_tree(json_t *root, unsigned *seed) {
    slot place = pick_slot(root, seed);
    slot other = pick_slot(root, seed);
    size_t choice = fuzz_pick(seed, 6);
    if (choice == 0 && place.key) {
        json_object_del(place.holder, place.key);
    } else if (choice == 0) {
        json_array_remove(place.holder, place.index);
    } else if (choice == 1 && place.key && other.key) {
        json_object_set_new(place.holder, other.key, json_deep_copy(other.value));
    } else if (choice == 1 && !place.key) {
        json_array_append_new(place.holder, json_deep_copy(place.value));
    } else {
        replace(place, other_value(root, place.value, seed));
    }
}

/* Walks down `value` along its table, and there sets a field, or adds an item to a list. */
static void grow(json_t *value, field entry, unsigned *seed) {
    bool holds_items = entry.form == FORM_LIST || entry.form == FORM_MAP;
    slot inner = width_of(value) > 0 && fuzz_pick(seed, 4) > 0
                     ? slot_at(value, fuzz_pick(seed, width_of(value)))
                     : (slot){0};
    if (holds_items) {
        entry.form = FORM_SINGLE;
        if (inner.value) {
            grow(inner.value, entry, seed);
        } else if (json_is_array(value)) {
            json_array_append_new(value, invent_value(&entry, seed));
        }
    } else if (entry.type->kind == VALUE_RECORD && json_is_object(value)) {
        const field *member = inner.key ? field_find(entry.type, inner.key) : NULL;
        if (member && member->type->kind == VALUE_RECORD && width_of(inner.value) > 0) {
            grow(inner.value, *member, seed);
        } else {
            member = invent_field(entry.type, value, seed);
            json_object_set_new(value, member->name, invent_value(member, seed));
        }
    }
}

static void mutate_by_table(json_t *root, unsigned *seed) {
    slot place = slot_at(root, fuzz_pick(seed, width_of(root)));
    field entry = place.key ? fuzz_describe_member(place.key) : (field){0};
    if (entry.type && fuzz_pick(seed, 16) == 0) {
        replace(place, invent_value(&entry, seed));
    } else if (entry.type) {
        grow(place.value, entry, seed);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    json_t *root = fuzz_pick(&seed, 5) > 0 ? json_loadb((char *)data, size, 0, NULL) : NULL;
    size_t length = 0;
    if (width_of(root) > 0) {
        (fuzz_pick(&seed, 2) ? mutate_tree : mutate_by_table)(root, &seed);
        length = json_dumpb(root, (char *)data, most, JSON_COMPACT);
    }
    json_decref(root);
    return length > 0 && length <= most ? length : LLVMFuzzerMutate(data, size, most);
}
