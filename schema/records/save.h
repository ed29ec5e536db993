/* A save's own record: its system, time, observers, settings, resources and fields. */
#ifndef SCHEMA_RECORDS_SAVE_H
#define SCHEMA_RECORDS_SAVE_H

#include "physics/scene/mode.h"
#include "schema/records/clock.h"
#include "schema/records/fields.h"
#include "schema/records/handling.h"
#include "schema/records/system.h"

/* The version of the save folder and of the export document. */
enum { SAVE_FORMAT = 1 };

/* A vessel enters at `load` and leaves past `unload`. */
typedef struct load_range {
    double load, unload;
} load_range;

typedef struct settings_record {
    double step;
    load_range physics_range, rails_range;
    gravity_kind gravity;
    solver_mode solver_mode;
    bool sleep, rails_drag, pin_airborne;
} settings_record;

typedef enum resource_flow { FLOW_VESSEL, FLOW_PIPED, FLOW_PART } resource_flow;

typedef struct resource_record {
    const char *name;
    double mass_per_unit;
    resource_flow flow;
} resource_record;

typedef LIST_OF(resource_record) resource_list;

/* An observer that lapses unless its client renews it. */
typedef struct observer_lease {
    const char *vessel;
    double ends;
} observer_lease;

/* A kernel that the save uses, and will not advance without. */
typedef struct kernel_record {
    const char *name, *sha256;
    double bodies_from; /* Bodies that it covered at this time follow it. Left out: none do. */
} kernel_record;

typedef LIST_OF(kernel_record) kernel_list;

typedef struct save_record {
    const char *id, *name;
    NAMED(system_record) system;
    const char *epoch;
    moment time;
    const char *utc;     /* Only in replies. */
    kernel_list kernels; /* Later ones win. */
    text_list observers;
    LIST_OF(observer_lease) observer_leases;
    settings_record settings;
    resource_list resources;
    field_list fields;
    clock_record clock;
    const char *meta;
    /* Only at rest: */
    int64_t format;
    int64_t last_id;       /* The number in the last generated id. */
    int64_t last_revision; /* Of any design or catalogue part. */
} save_record;

/* SAVE_STATE is what changes as a save lives: all of STORED_SAVE but its format, id and system. */
extern const value_type SAVE_RECORD, RESOURCE_RECORD, SAVE_STATE, STORED_SAVE;

/* The table row of a `format` member, and the rule that it is one this release reads. */
#define FORMAT_FIELD(record)                                                                       \
    FIELD(record, format, INTEGER_TYPE, "The version of the format."), BETWEEN(1, 1e9),            \
        DEFAULT(int64_t, SAVE_FORMAT)
status format_check(int64_t format, error *err);

#define J2000_NAME "J2000"

/* Gives the save's epoch in TDB seconds past J2000, or NaN if it has none. */
status save_epoch(const save_record *save, double *seconds, error *err);

/* Fills in what a save in `system` gets if it says nothing: its gravity, and in `sol` its epoch. */
void save_complete(save_record *save, const system_record *system);

/* Returns the entry for the vessel `id` among the save's observers, or null. */
const char **save_find_observer(const save_record *save, const char *id);

/* Takes the lease off the observer `id`, if it has one. */
void save_drop_lease(save_record *save, const char *id);

/* Takes `id` out of the observers, if it is one, with its lease. */
void save_drop_observer(save_record *save, const char *id);

/* Returns the built-in resource called `name`, else the save's own, else null. */
const resource_record *save_find_resource(const save_record *save, const char *name);

/* Refuses a name that save_find_resource does not know, and names the nearest that it does. */
status save_require_resource(const save_record *save, const char *name, error *err);

/* Returns the save's own entry for the field called `name`, or null. */
const field_record *save_find_field(const save_record *save, const char *name);

/* Returns the models that the save adds to the field called `name`; there may be none. */
model_list save_field_models(const save_record *save, const char *name);

#endif
