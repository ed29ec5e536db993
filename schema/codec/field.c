#include "schema/codec/field.h"
#include "schema/base/text.h"

#include <string.h>

const value_type NUMBER_TYPE = {.kind = VALUE_NUMBER, .size = sizeof(double)};
const value_type DURATION_TYPE = {.kind = VALUE_DURATION, .size = sizeof(double)};
const value_type MOMENT_TYPE = {.kind = VALUE_MOMENT, .size = sizeof(moment)};
const value_type INTEGER_TYPE = {.kind = VALUE_INTEGER, .size = sizeof(int64_t)};
const value_type BOOLEAN_TYPE = {.kind = VALUE_BOOLEAN, .size = sizeof(bool)};
const value_type TEXT_TYPE = {.kind = VALUE_TEXT, .size = sizeof(const char *)};
const value_type ID_TYPE = {.kind = VALUE_ID, .size = sizeof(const char *)};
const value_type OBJECT_TYPE = {.kind = VALUE_OBJECT, .size = sizeof(const char *)};
const value_type VECTOR_TYPE = {.kind = VALUE_VECTOR, .size = sizeof(vec3)};
const value_type ROTATION_TYPE = {.kind = VALUE_ROTATION, .size = sizeof(quat)};
const value_type MATRIX_TYPE = {.kind = VALUE_MATRIX, .size = sizeof(mat3)};
const value_type TENSOR_TYPE = {.kind = VALUE_TENSOR, .size = sizeof(tensor)};
const value_type TRIANGLE_TYPE = {.kind = VALUE_TRIANGLE, .size = 3 * sizeof(uint32_t)};

/* The largest whole number below which a double, and so any JSON reader, holds them all. */
static const double INTEGER_LIMIT = 0x1p53;

static bool is_text(const value_type *type) {
    return type->kind == VALUE_TEXT || type->kind == VALUE_ID || type->kind == VALUE_OBJECT;
}

/* Returns how many doubles start a value of `type`. */
static size_t doubles_in(const value_type *type) {
    switch (type->kind) {
    case VALUE_MOMENT:
    case VALUE_TENSOR:
        return 1;
    case VALUE_NUMBER:
    case VALUE_DURATION:
    case VALUE_VECTOR:
    case VALUE_ROTATION:
    case VALUE_MATRIX:
        return type->size / sizeof(double);
    default:
        return 0;
    }
}

static size_t field_size(const field *entry) {
    switch (entry->form) {
    case FORM_OPTIONAL:
        return sizeof(void *);
    case FORM_NAMED:
        return sizeof(any_named);
    case FORM_LIST:
    case FORM_MAP:
        return sizeof(any_list);
    default:
        return entry->type->size;
    }
}

static void *pointer_at(const void *place) {
    void *pointer = NULL;
    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

bool value_is_absent(const value_type *type, const void *value) {
    if (doubles_in(type) > 0) {
        return !isfinite(*(const double *)value);
    }
    if (type->kind == VALUE_INTEGER) {
        return *(const int64_t *)value == NO_INTEGER;
    }
    if (type->kind == VALUE_CHOICE) {
        return type->choices[*(const int *)value] == NULL;
    }
    return is_text(type) && !pointer_at(value);
}

range field_range(const field *entry) {
    if (entry->range) {
        return *entry->range;
    }
    double limit = entry->type->kind == VALUE_INTEGER ? INTEGER_LIMIT : NUMBER_LIMIT;
    if (entry->type->kind == VALUE_DURATION || entry->type->kind == VALUE_MOMENT) {
        limit = TIME_LIMIT;
    }
    return (range){-limit, limit, false};
}

bool field_is_absent(const field *entry, const void *record) {
    const char *place = (const char *)record + entry->offset;
    switch (entry->form) {
    case FORM_SINGLE:
    case FORM_EMBEDDED:
        return value_is_absent(entry->type, place);
    case FORM_NAMED:
        return !pointer_at(place) && !pointer_at(place + offsetof(any_named, record));
    default:
        return !pointer_at(place);
    }
}

bool field_applies(const field *entry, const value_type *type, const void *record) {
    if (entry->variants == 0) {
        return true;
    }
    const int *tag = (const void *)((const char *)record + type->fields[0].offset);
    return (entry->variants & VARIANT(*tag)) != 0;
}

const field *field_find(const value_type *type, const char *name) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        const field *found = entry->form == FORM_EMBEDDED ? field_find(entry->type, name) : entry;
        if (found && strcmp(found->name, name) == 0) {
            return found;
        }
    }
    return NULL;
}

int choice_find(const value_type *type, const char *name) {
    for (size_t i = 0; i < type->count; i++) {
        if (type->choices[i] && text_matches(type->choices[i], name)) {
            return (int)i;
        }
    }
    return -1;
}

/* Works on memory that is already zeroed. */
static void init_fields(const value_type *type, char *record) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        void *place = record + entry->offset;
        if (entry->form != FORM_SINGLE && entry->form != FORM_EMBEDDED) {
            continue;
        }
        if (entry->fallback && !entry->inherited && field_applies(entry, type, record)) {
            memcpy(place, entry->fallback, entry->type->size);
        } else if (entry->type->kind == VALUE_RECORD) {
            init_fields(entry->type, place);
        } else if (entry->type->kind == VALUE_INTEGER) {
            *(int64_t *)place = NO_INTEGER;
        } else {
            for (size_t i = 0; i < doubles_in(entry->type); i++) {
                ((double *)place)[i] = NAN;
            }
        }
    }
}

void record_init(const value_type *type, void *record) {
    init_fields(type, memset(record, 0, type->size));
}

void record_inherit(const value_type *type, void *record, const void *base) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (!entry->inherited || !field_is_absent(entry, record)) {
            continue;
        }
        const void *source = entry->fallback;
        if (base && !field_is_absent(entry, base)) {
            source = (const char *)base + entry->offset;
        }
        if (source) {
            memcpy((char *)record + entry->offset, source, field_size(entry));
        }
    }
}

static status adopt_text(void *place, arena *memory, error *err) {
    const char **text = place;
    return *text ? ALLOCATED(*text = arena_text(memory, *text, strlen(*text)), err) : STATUS_OK;
}

static status adopt_value(const value_type *type, void *value, arena *memory, error *err) {
    if (type->kind == VALUE_RECORD) {
        return record_adopt(type, value, memory, err);
    }
    return is_text(type) ? adopt_text(value, memory, err) : STATUS_OK;
}

/* Copies the `count` values to which the pointer at `place` points. */
static status adopt_items(const field *entry, void *place, size_t count, arena *memory,
                          error *err) {
    if (!pointer_at(place)) {
        return STATUS_OK;
    }
    size_t size = entry->type->size;
    char *items = arena_allocate(memory, count, size);
    TRY(ALLOCATED(items, err));
    memcpy(items, pointer_at(place), count * size);
    memcpy(place, &items, sizeof items);
    for (size_t i = 0; i < count; i++) {
        if (entry->form == FORM_MAP) {
            TRY(adopt_text(items + i * size, memory, err));
        }
        TRY(adopt_value(entry->type, items + i * size, memory, err));
    }
    return STATUS_OK;
}

static status adopt_field(const field *entry, char *place, arena *memory, error *err) {
    any_list list;
    switch (entry->form) {
    case FORM_OPTIONAL:
        return adopt_items(entry, place, 1, memory, err);
    case FORM_NAMED:
        TRY(adopt_text(place, memory, err));
        return adopt_items(entry, place + offsetof(any_named, record), 1, memory, err);
    case FORM_LIST:
    case FORM_MAP:
        memcpy(&list, place, sizeof list);
        return adopt_items(entry, place, list.count, memory, err);
    default:
        return adopt_value(entry->type, place, memory, err);
    }
}

status record_adopt(const value_type *type, void *record, arena *memory, error *err) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (field_applies(entry, type, record)) {
            TRY(adopt_field(entry, (char *)record + entry->offset, memory, err));
        }
    }
    return STATUS_OK;
}

static bool same_text(const void *a, const void *b) {
    const char *first = pointer_at(a), *second = pointer_at(b);
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool same_value(const value_type *type, const void *a, const void *b) {
    if (!a || !b) {
        return a == b;
    }
    if (type->kind == VALUE_RECORD) {
        return record_same(type, a, b);
    }
    return is_text(type) ? same_text(a, b) : memcmp(a, b, type->size) == 0;
}

static bool same_items(const field *entry, const void *a, const void *b) {
    any_list first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    bool same = first.count == second.count && !first.items == !second.items;
    for (size_t i = 0; same && first.items && i < first.count; i++) {
        const char *own = (const char *)first.items + i * entry->type->size;
        const char *other = (const char *)second.items + i * entry->type->size;
        same = (entry->form != FORM_MAP || same_text(own, other)) &&
               same_value(entry->type, own, other);
    }
    return same;
}

static bool same_field(const field *entry, const char *a, const char *b) {
    const size_t inner = offsetof(any_named, record);
    switch (entry->form) {
    case FORM_OPTIONAL:
        return same_value(entry->type, pointer_at(a), pointer_at(b));
    case FORM_NAMED:
        return same_text(a, b) &&
               same_value(entry->type, pointer_at(a + inner), pointer_at(b + inner));
    case FORM_LIST:
    case FORM_MAP:
        return same_items(entry, a, b);
    default:
        return same_value(entry->type, a, b);
    }
}

bool record_same(const value_type *type, const void *a, const void *b) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (field_applies(entry, type, a) &&
            !same_field(entry, (const char *)a + entry->offset, (const char *)b + entry->offset)) {
            return false;
        }
    }
    return true;
}
