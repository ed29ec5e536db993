/* The fields that every save has. Each is one row of a table. */
#ifndef SERVICE_FIELDS_BUILT_IN_H
#define SERVICE_FIELDS_BUILT_IN_H

#include "service/fields/fields.h"

enum { MOST_BUILT_IN_MODELS = 3 };

/* A place and time at which a field is wanted. */
typedef struct probe {
    const planets *all;
    const save_record *save;
    const body *viewer; /* To which an acceleration is relative. */
    const body *holder; /* Whose sphere of influence holds the place. */
    vec3 position;      /* [m] from the holder, in inertial axes. */
    double time;
} probe;

typedef struct built_in_field {
    const char *name;
    field_kind kind;
    const char *unit;
    /* Returns the value in inertial axes, with the save's models `own` added. */
    tensor (*sample)(const probe *at, model_list own);
    const char *models[MOST_BUILT_IN_MODELS]; /* The names of what the system gives it. */
} built_in_field;

/* It ends with a row of zeros. */
extern const built_in_field BUILT_IN_FIELDS[];

/* Returns the row called `name`, or null. */
const built_in_field *built_in_field_find(const char *name);

/* Does for one field what fields_check does for all, with a pointer into its record. */
status fields_check_one(const planets *all, const field_record *own, error *err);

#endif
