/* Changes one value of a JSON tree. Most changes to the bytes stop at jansson, which is not
 * instrumented, and so teach the fuzzer nothing about the decoder behind it. */
#include <jansson.h>

#include "tests/fuzz/fuzz.h"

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

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    json_t *root = fuzz_pick(&seed, 3) > 0 ? json_loadb((char *)data, size, 0, NULL) : NULL;
    size_t length = 0;
    if (width_of(root) > 0) {
        mutate_tree(root, &seed);
        length = json_dumpb(root, (char *)data, most, JSON_COMPACT);
    }
    json_decref(root);
    return length > 0 && length <= most ? length : LLVMFuzzerMutate(data, size, most);
}
