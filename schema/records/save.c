#include "schema/records/save.h"

#include <inttypes.h>
#include <string.h>

#include "schema/base/text.h"
#include "schema/base/utc.h"
#include "schema/records/limits.h"

static const resource_record BUILT_IN_RESOURCES[] = {
    {"charge", 0, FLOW_VESSEL},  {"monopropellant", 1, FLOW_VESSEL},
    {"xenon", 1, FLOW_VESSEL},   {"ore", 1, FLOW_VESSEL},
    {"food", 1, FLOW_VESSEL},    {"water", 1, FLOW_VESSEL},
    {"oxygen", 1, FLOW_VESSEL},  {"fuel", 1, FLOW_PIPED},
    {"oxidizer", 1, FLOW_PIPED}, {"solid_fuel", 1, FLOW_PART},
};

/* Counts through the built-in resources and then the save's. Returns null past the last. */
static const resource_record *resource_at(const save_record *save, size_t index) {
    if (index < COUNT_OF(BUILT_IN_RESOURCES)) {
        return &BUILT_IN_RESOURCES[index];
    }
    index -= COUNT_OF(BUILT_IN_RESOURCES);
    return index < save->resources.count ? &save->resources.items[index] : NULL;
}

const resource_record *save_find_resource(const save_record *save, const char *name) {
    const resource_record *resource = resource_at(save, 0);
    for (size_t i = 1; resource && strcmp(resource->name, name) != 0; i++) {
        resource = resource_at(save, i);
    }
    return resource;
}

const char **save_find_observer(const save_record *save, const char *id) {
    for (size_t i = 0; i < save->observers.count; i++) {
        if (strcmp(save->observers.items[i], id) == 0) {
            return &save->observers.items[i];
        }
    }
    return NULL;
}

void save_drop_lease(save_record *save, const char *id) {
    size_t kept = 0;
    for (size_t i = 0; i < save->observer_leases.count; i++) {
        if (strcmp(save->observer_leases.items[i].vessel, id) != 0) {
            save->observer_leases.items[kept++] = save->observer_leases.items[i];
        }
    }
    save->observer_leases.count = kept;
    save->observer_leases.items = kept > 0 ? save->observer_leases.items : NULL;
}

void save_drop_observer(save_record *save, const char *id) {
    text_list *observers = &save->observers;
    const char **entry = save_find_observer(save, id);
    if (entry) {
        memmove(entry, entry + 1,
                (--observers->count - (size_t)(entry - observers->items)) * sizeof *entry);
    }
    save_drop_lease(save, id);
}

status save_require_resource(const save_record *save, const char *name, error *err) {
    if (save_find_resource(save, name)) {
        return STATUS_OK;
    }
    suggestion best = {.word = name};
    for (size_t i = 0; resource_at(save, i); i++) {
        suggestion_offer(&best, resource_at(save, i)->name);
    }
    return INVALID(err, "",
                   "the save has no resource \"%s\"; the nearest is \"%s\", and more can be added "
                   "to its `resources`",
                   name, best.nearest);
}

const field_record *save_find_field(const save_record *save, const char *name) {
    for (size_t i = 0; i < save->fields.count; i++) {
        if (strcmp(save->fields.items[i].name, name) == 0) {
            return &save->fields.items[i];
        }
    }
    return NULL;
}

model_list save_field_models(const save_record *save, const char *name) {
    const field_record *own = save_find_field(save, name);
    return own ? own->models : (model_list){0};
}

status save_epoch(const save_record *save, double *seconds, error *err) {
    *seconds = save->epoch ? 0 : NAN;
    if (save->epoch && !text_matches(save->epoch, J2000_NAME)) {
        TRY_UNDER(utc_parse(save->epoch, seconds, err), err, "/epoch");
    }
    return STATUS_OK;
}

void save_complete(save_record *save, const system_record *system) {
    bool real = text_equal(system->name, "sol");
    if (save->settings.gravity == GRAVITY_UNSTATED) {
        save->settings.gravity = real ? GRAVITY_FULL : GRAVITY_PATCHED;
    }
    if (real && !save->epoch) {
        save->epoch = J2000_NAME;
    }
}

status format_check(int64_t format, error *err) {
    if (format > SAVE_FORMAT) {
        return INVALID(err, "/format",
                       "format %" PRId64 " is from a later vesseld; this one reads format %d",
                       format, SAVE_FORMAT);
    }
    return STATUS_OK;
}

static status check_range(void *record, error *err) {
    const load_range *bounds = record;
    if (bounds->unload <= bounds->load) {
        return INVALID(err, "/unload", "must be above load (%g m), not %g", bounds->load,
                       bounds->unload);
    }
    return STATUS_OK;
}

#define RANGE_FIELD(member, text, metres)                                                          \
    FIELD(load_range, member, NUMBER_TYPE, text), .unit = "m", ABOVE(0, MOST_DISTANCE),            \
                                                  DEFAULT(double, metres)

static const field PHYSICS_RANGE_FIELDS[] = {
    {RANGE_FIELD(load, "A vessel this near an observer becomes physical.", 2500)},
    {RANGE_FIELD(unload, "It stays so out to here.", 3000)},
};
static const value_type PHYSICS_RANGE = {
    RECORD(load_range, "physics_range", PHYSICS_RANGE_FIELDS, "Where vessels are unpacked."),
    .check = check_range};

static const field RAILS_RANGE_FIELDS[] = {
    {RANGE_FIELD(load, "A vessel this near an observer goes on rails.", 20000)},
    {RANGE_FIELD(unload, "It stays so out to here.", 25000)},
};
static const value_type RAILS_RANGE = {
    RECORD(load_range, "rails_range", RAILS_RANGE_FIELDS, "Where vessels are kept in memory."),
    .check = check_range};

static status check_settings(void *record, error *err) {
    const settings_record *settings = record;
    if (settings->rails_range.load < settings->physics_range.load ||
        settings->rails_range.unload < settings->physics_range.unload) {
        return INVALID(err, "/rails_range", "must reach at least as far as physics_range");
    }
    return STATUS_OK;
}

static const char *const SOLVER_MODES[] = {"auto", "one_group_serial", "one_group_parallel",
                                           "many_groups_serial", "many_groups_parallel"};
static const value_type SOLVER_MODE = {CHOICE(SOLVER_MODES)};
static const field SETTINGS_FIELDS[] = {
    {FIELD(settings_record, step, DURATION_TYPE, "Of physics."), .unit = "s", BETWEEN(0.001, 10),
     DEFAULT(double, 0.02)},
    {FIELD(settings_record, physics_range, PHYSICS_RANGE, "From an observer.")},
    {FIELD(settings_record, rails_range, RAILS_RANGE, "From an observer.")},
    {FIELD(settings_record, gravity, GRAVITY_CHOICE,
           "For vessels that name none: full in sol, else patched.")},
    {FIELD(settings_record, solver_mode, SOLVER_MODE, "How work is shared; never changes results."),
     DEFAULT(solver_mode, SOLVER_AUTO)},
    {FIELD(settings_record, sleep, BOOLEAN_TYPE, "Whether calm physical vessels coast."),
     DEFAULT(bool, true)},
    {FIELD(settings_record, rails_drag, BOOLEAN_TYPE, "Whether air slows packed vessels."),
     DEFAULT(bool, true)},
    {FIELD(settings_record, pin_airborne, BOOLEAN_TYPE,
           "Whether a vessel that leaves physics inside an atmosphere is pinned."),
     DEFAULT(bool, false)},
};
static const value_type SETTINGS = {
    RECORD(settings_record, "settings", SETTINGS_FIELDS, "How a save is simulated."),
    .check = check_settings};

static const char *const FLOWS[] = {"vessel", "piped", "part"};
static const value_type FLOW = {CHOICE(FLOWS)};
static const field RESOURCE_FIELDS[] = {
    {FIELD(resource_record, mass_per_unit, NUMBER_TYPE, "0 is massless."), .unit = "kg",
     NOT_NEGATIVE, DEFAULT(double, 1)},
    {FIELD(resource_record, flow, FLOW, "Everywhere, along crossfeed and pipes, or nowhere."),
     DEFAULT(resource_flow, FLOW_VESSEL)},
};
const value_type RESOURCE_RECORD = {
    RECORD(resource_record, "resource", RESOURCE_FIELDS, "A kind of thing that parts hold.")};

static const field LEASE_FIELDS[] = {{FIELD(observer_lease, ends, NUMBER_TYPE, ""), .unit = "s",
                                      BETWEEN(-TIME_LIMIT, 2 * TIME_LIMIT), .required = true}};
static const value_type LEASE = {RECORD(observer_lease, "observer_lease", LEASE_FIELDS, ""),
                                 .bare = true};

static status check_resources(void *record, error *err) {
    const save_record *save = record;
    for (size_t i = 0; i < save->resources.count; i++) {
        const resource_record *own = &save->resources.items[i];
        if (save_find_resource(save, own->name) != own) {
            TRY_UNDER(INVALID(err, "", "is built in, and cannot be defined again"), err,
                      "/resources/%s", own->name);
        }
    }
    return STATUS_OK;
}

static const field KERNEL_FIELDS[] = {
    {FIELD(kernel_record, name, TEXT_TYPE, "Its file's, when the save first used it."),
     .required = true},
    {FIELD(kernel_record, sha256, ID_TYPE, "Of the file."), .required = true},
    {FIELD(kernel_record, bodies_from, NUMBER_TYPE,
           "Bodies that it covered at this time follow it."),
     .unit = "s", BETWEEN(-TIME_LIMIT, TIME_LIMIT)},
};
static const value_type KERNEL = {
    RECORD(kernel_record, "kernel", KERNEL_FIELDS, "An SPK file that a save uses.")};

static const field IDENTITY_FIELDS[] = {
    {FIELD(save_record, id, ID_TYPE, "Generated if left out.")},
    {FIELD(save_record, system, SYSTEM_RECORD, "kerbol (the default), sol, void, or its bodies."),
     .form = FORM_NAMED},
};
static const value_type IDENTITY = {RECORD(save_record, "save", IDENTITY_FIELDS, "")};

static const field CONTENT_FIELDS[] = {
    {FIELD(save_record, name, TEXT_TYPE, "For people.")},
    {FIELD(save_record, epoch, TEXT_TYPE,
           "Time 0, as an RFC 3339 date or J2000. It is J2000 in sol.")},
    {FIELD(save_record, time, MOMENT_TYPE, "Since the epoch. Only an advance moves it."),
     .unit = "s", DEFAULT(moment, 0, MOMENT_FROM_EPOCH)},
    {FIELD(save_record, observers, ID_TYPE, "The vessels that carry a bubble."), .form = FORM_LIST,
     .most_items = MOST_OBSERVERS},
    {FIELD(save_record, observer_leases, LEASE, "When each observer that has a lease lapses."),
     .form = FORM_MAP, .most_items = MOST_OBSERVERS, .read_only = true},
    {FIELD(save_record, settings, SETTINGS, "How it is simulated.")},
    {FIELD(save_record, resources, RESOURCE_RECORD, "Added to the built-in ones, by name."),
     .form = FORM_MAP, .most_items = MOST_RESOURCES},
    {FIELD(save_record, fields, FIELD_RECORD, "Its own models, by the name of their field."),
     .form = FORM_MAP, .most_items = MOST_FIELDS},
    {FIELD(save_record, kernels, KERNEL, "It will not advance without these."), .form = FORM_LIST,
     .most_items = MOST_KERNELS, .read_only = true},
    {FIELD(save_record, clock, CLOCK_RECORD, "Its tie to wall time.")},
    {META(save_record)},
};
static const value_type CONTENT = {RECORD(save_record, "save", CONTENT_FIELDS, ""),
                                   .check = check_resources};

static const field SAVE_FIELDS[] = {
    {EXTENDS(IDENTITY)}, {EXTENDS(CONTENT)}, {UTC_FIELD(save_record)}};
const value_type SAVE_RECORD = {RECORD(save_record, "save", SAVE_FIELDS, "One space program.")};

#define COUNTER BETWEEN(0, 1e15), DEFAULT(int64_t, 0)

static const field STATE_FIELDS[] = {
    {EXTENDS(CONTENT)},
    {FIELD(save_record, last_id, INTEGER_TYPE, "The number in the last generated id."), COUNTER},
    {FIELD(save_record, last_revision, INTEGER_TYPE, "Of any design or catalogue part."), COUNTER},
};
const value_type SAVE_STATE = {RECORD(save_record, "save", STATE_FIELDS, "")};

static status check_format(void *record, error *err) {
    return format_check(((const save_record *)record)->format, err);
}

static const field STORED_FIELDS[] = {
    {FORMAT_FIELD(save_record)},
    {EXTENDS(SAVE_STATE)},
    {EXTENDS(IDENTITY)},
};
const value_type STORED_SAVE = {
    RECORD(save_record, "stored_save", STORED_FIELDS, "A save's own record, as in _save.json."),
    .check = check_format};
