/* Field tables: each record's fields are described once, and the description drives decoding,
 * encoding, copying, error text, JSON Schemas and SQL columns. */
#ifndef SCHEMA_CODEC_FIELD_H
#define SCHEMA_CODEC_FIELD_H

#include <stdbool.h>
#include <stdint.h>

#include "physics/math/matrix.h"
#include "schema/base/arena.h"
#include "schema/base/duration.h"
#include "schema/codec/tensor.h"

#define NO_INTEGER INT64_MIN
#define NO_VECTOR ((vec3){NAN, NAN, NAN})
#define NO_ROTATION ((quat){NAN, NAN, NAN, NAN})

/* What a value is in C, and how it shows that it was left out. */
typedef enum value_kind {
    VALUE_NUMBER,   /* double; NaN. An infinite one is not written either. */
    VALUE_DURATION, /* The same, and text such as "1d 6h" is read too. */
    VALUE_MOMENT,   /* moment; NaN seconds */
    VALUE_INTEGER,  /* int64_t; NO_INTEGER */
    VALUE_BOOLEAN,  /* bool; never left out */
    VALUE_CHOICE,   /* An enum that indexes `choices`; a null name there. */
    VALUE_TEXT,     /* const char *; null */
    VALUE_ID,       /* The same, and obeys ID_RULE. */
    VALUE_OBJECT,   /* const char *, any JSON object as compact text; null */
    VALUE_VECTOR,   /* vec3; NO_VECTOR */
    VALUE_ROTATION, /* quat; NO_ROTATION */
    VALUE_MATRIX,   /* mat3; rows of NO_VECTOR */
    VALUE_TENSOR,   /* tensor; NaN in values[0] */
    VALUE_TRIANGLE, /* uint32_t[3]; only in lists */
    VALUE_RECORD,   /* A struct with a field table; never left out. */
} value_kind;

/* How a field holds its values. */
typedef enum field_form {
    FORM_SINGLE,
    FORM_OPTIONAL, /* A pointer to a record, or null. */
    FORM_EMBEDDED, /* A record whose fields stand among its holder's. */
    FORM_NAMED,    /* NAMED(record): a name, or the record itself. */
    FORM_LIST,     /* LIST_OF(value) */
    FORM_MAP, /* LIST_OF(record), as an object keyed by each record's first member, a string. */
} field_form;

#define NAMED(type)                                                                                \
    struct {                                                                                       \
        const char *name;                                                                          \
        type *record; /* NOLINT(bugprone-macro-parentheses): it is a type */                       \
    }

/* Bounds a number, or each component of a vector. */
typedef struct range {
    double least, most;
    bool above_least; /* `least` itself is refused. */
} range;

typedef struct field {
    const char *name;
    size_t offset;
    const struct value_type *type;
    const char *description;
    field_form form;
    const char *unit;
    const range *range;
    size_t most_items;    /* 0: no limit but the input's size. */
    const void *fallback; /* A value of the field's C type, used when it is left out. */
    bool required;
    bool inherited;    /* Left out until record_inherit, which then applies the fallback. */
    bool read_only;    /* Given by the service; taken and ignored in a request. */
    unsigned variants; /* Bits of the tag's values for which the field exists; 0: all. */
} field;

typedef struct value_type {
    value_kind kind;
    size_t size;
    const char *name; /* A record's, in error text and schemas. */
    const char *description;
    const char *const *choices;
    const field *fields;
    size_t count;      /* Of choices or fields. */
    bool tagged;       /* The first field is a choice that selects among variants. */
    bool bare;         /* The record is written as the value of its one field. */
    bool writes_nulls; /* What is left out is written as null, and not skipped. */
    /* Rules that span fields. It runs after decoding, and may complete the record. */
    status (*check)(void *record, error *err);
} value_type;

/* The words that tables are written in. */
#define FIELD_AT(record, member, key, value, text)                                                 \
    .name = (key), .offset = offsetof(record, member), .type = &(value), .description = (text)
#define FIELD(record, member, value, text) FIELD_AT(record, member, #member, value, text)
#define EMBED(record, member, value) FIELD(record, member, value, ""), .form = FORM_EMBEDDED
/* The fields of another table over the same struct. */
#define EXTENDS(value) .name = "", .type = &(value), .form = FORM_EMBEDDED
#define META(record) FIELD(record, meta, OBJECT_TYPE, "Free for the client's own use.")
#define UTC_FIELD(record)                                                                          \
    FIELD(record, utc, TEXT_TYPE, "The time as a date, if the save has an epoch."),                \
        .read_only = true
#define DEFAULT(type, ...) .fallback = (&(const type){__VA_ARGS__})
#define BETWEEN(low, high) .range = (&(const range){(low), (high), false})
#define ABOVE(low, high) .range = (&(const range){(low), (high), true})
#define POSITIVE ABOVE(0, NUMBER_LIMIT)
#define NOT_NEGATIVE BETWEEN(0, NUMBER_LIMIT)
#define VARIANT(choice) (1U << (choice))
#define RECORD(record, key, table, text)                                                           \
    .kind = VALUE_RECORD, .size = sizeof(record), .name = (key), .description = (text),            \
    .fields = (table), .count = COUNT_OF(table)
#define CHOICE(names)                                                                              \
    .kind = VALUE_CHOICE, .size = sizeof(int), .choices = (names), .count = COUNT_OF(names)

/* No number is larger, so that products of a few of them stay finite. */
#define NUMBER_LIMIT 1e40

/* A quaternion typed with four digits is this near unit length; one further off is a mistake. */
#define ROTATION_TOLERANCE 0.01

extern const value_type NUMBER_TYPE, DURATION_TYPE, MOMENT_TYPE, INTEGER_TYPE, BOOLEAN_TYPE,
    TEXT_TYPE, ID_TYPE, OBJECT_TYPE, VECTOR_TYPE, ROTATION_TYPE, MATRIX_TYPE, TENSOR_TYPE,
    TRIANGLE_TYPE;

/* Any LIST_OF or NAMED, for code that works from tables. It is moved with memcpy. */
typedef LIST_OF(void) any_list;
typedef NAMED(void) any_named;

/* Returns whether `value` of `type` was left out. */
bool value_is_absent(const value_type *type, const void *value);

/* Returns the bounds on the field's numbers. */
range field_range(const field *entry);

/* Returns whether the field has no value in `record`. */
bool field_is_absent(const field *entry, const void *record);

/* Returns whether the field exists in the variant of `type` that `record` is. */
bool field_applies(const field *entry, const value_type *type, const void *record);

/* Returns the field of `type` or of a record embedded in it that is called `name`, or null. */
const field *field_find(const value_type *type, const char *name);

/* Returns the index of the choice that `name` spells in any letter case, or -1. */
int choice_find(const value_type *type, const char *name);

/* Sets every field to its default, or to "left out". Build records with this, not from zeros. */
void record_init(const value_type *type, void *record);

/* Fills the inherited fields that `record` leaves out from `base`, which may be null, and then
 * from their defaults. The two then share memory. */
void record_inherit(const value_type *type, void *record, const void *base);

/* Copies all that `record` points to into `memory`, so that it outlives its present owner. */
status record_adopt(const value_type *type, void *record, arena *memory, error *err);

/* Returns whether two records hold the same, with numbers compared bit for bit. */
bool record_same(const value_type *type, const void *a, const void *b);

#endif
