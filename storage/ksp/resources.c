#include "storage/ksp/resources.h"

#include <string.h>

#include "schema/records/limits.h"
#include "storage/ksp/ratings.h"

/* Far above any tank, and small enough that sums of them stay within NUMBER_LIMIT. */
static const double MOST_UNITS = 1e30;
static const double MOST_DENSITY = 1e6; /* kg a unit */

/* The game keeps densities in single precision. */
static const double DENSITY_TOLERANCE = 1e-6;

static const resource_record STOCK_RESOURCES[] = {
    {"LiquidFuel", 5, FLOW_PIPED},      {"Oxidizer", 5, FLOW_PIPED},
    {"IntakeAir", 5, FLOW_VESSEL},      {"SolidFuel", 7.5, FLOW_PART},
    {"MonoPropellant", 4, FLOW_VESSEL}, {"XenonGas", 0.1, FLOW_VESSEL},
    {"Ore", 10, FLOW_VESSEL},           {"Ablator", 1, FLOW_PART},
    {"ElectricCharge", 0, FLOW_VESSEL},
};

static resource_flow flow_of(const config_entry *definition) {
    if (rating_is(definition, "flowMode", "NO_FLOW")) {
        return FLOW_PART;
    }
    bool piped = rating_is(definition, "flowMode", "STACK_PRIORITY_SEARCH") ||
                 rating_is(definition, "flowMode", "STAGE_STACK_FLOW") ||
                 rating_is(definition, "flowMode", "STAGE_STACK_FLOW_BALANCE");
    return piped ? FLOW_PIPED : FLOW_VESSEL;
}

/* Its mass is NaN if neither GameData nor the stock table has one. */
static status look_up(ksp_importer *importer, const char *name, resource_record *resource,
                      error *err) {
    const config_entry *definition = NULL;
    TRY(gamedata_resource(&importer->configs, name, &definition, err));
    double mass = KILO * rating_number(definition, "density", NAN);
    if (mass >= 0 && mass <= MOST_DENSITY) {
        *resource = (resource_record){name, mass, flow_of(definition)};
        return STATUS_OK;
    }
    *resource = (resource_record){name, NAN, FLOW_VESSEL};
    for (size_t i = 0; i < COUNT_OF(STOCK_RESOURCES); i++) {
        *resource = strcmp(STOCK_RESOURCES[i].name, name) == 0 ? STOCK_RESOURCES[i] : *resource;
    }
    return STATUS_OK;
}

/* A save's definitions never change, so those of the one that a craft is for come first. */
static status describe_resource(ksp_importer *importer, const char *name, const char *id, int line,
                                resource_record *resource, error *err) {
    const resource_record *held =
        importer->target ? save_find_resource(importer->target, id) : NULL;
    TRY(look_up(importer, name, resource, err));
    double mass = resource->mass_per_unit;
    *resource = held ? *held : (resource_record){id, isnan(mass) ? 0 : mass, resource->flow};
    if (isnan(mass) && resource->mass_per_unit == 0) {
        return findings_add(&importer->report, FINDING_MASSLESS, line, name, err);
    }
    return fabs(resource->mass_per_unit - mass) > DENSITY_TOLERANCE * mass
               ? findings_add(&importer->report, FINDING_REDEFINED, line, name, err)
               : STATUS_OK;
}

/* A mod's "water" is not the built-in one, which is in kg, so it counts as a repeat. */
static status define_resource(ksp_importer *importer, const char *name, int line, const char **id,
                              error *err) {
    save_record *save = importer->save;
    if (save->resources.count == MOST_RESOURCES) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, line,
                            "the save is past the limit of %d kinds of resource", MOST_RESOURCES);
    }
    do {
        TRY(importer_new_id(importer, &importer->resource_ids, name, "resource", id, err));
    } while (save_find_resource(save, *id));
    TRY(ARENA_GROW(importer->memory, save->resources, err));
    TRY(ARENA_GROW(importer->memory, importer->resource_names, err));
    TRY(describe_resource(importer, name, *id, line, &save->resources.items[save->resources.count],
                          err));
    save->resources.count++;
    importer->resource_names.items[importer->resource_names.count++] = name;
    return name_map_put(&importer->resources, name, (void *)*id, err);
}

status ksp_resource_id(ksp_importer *importer, config_span name, int line, const char **id,
                       error *err) {
    const char *text = NULL;
    TRY(config_text(&(config_entry){.text = name}, &text, importer->memory, err));
    *id = name_map_get(&importer->resources, text);
    return *id ? STATUS_OK : define_resource(importer, text, line, id, err);
}

void ksp_write_resource_names(const ksp_importer *importer, json_writer *meta) {
    writer_key(meta, "resources");
    writer_begin_object(meta);
    for (size_t i = 0; i < importer->resource_names.count; i++) {
        const char *id = importer->save->resources.items[i].name;
        if (strcmp(id, importer->resource_names.items[i]) != 0) {
            writer_member(meta, id, importer->resource_names.items[i]);
        }
    }
    writer_end_object(meta);
}

/* An overfull tank grows, where spilling it would change the vessel's mass. */
static void mend_tank(ksp_importer *importer, int line, stock_record *tank) {
    if (!(tank->amount >= 0 && tank->amount <= MOST_UNITS)) {
        findings_count(&importer->report, FINDING_BAD_AMOUNT, line);
        tank->amount = 0;
    }
    if (!(tank->capacity >= tank->amount && tank->capacity <= MOST_UNITS)) {
        findings_count(&importer->report, FINDING_OVERFULL, line);
        tank->capacity = tank->amount;
    }
}

static status read_tank(ksp_importer *importer, const config_entry *node, stock_record *tank,
                        error *err) {
    const config_entry *name = config_value(node, "name");
    if (!name) {
        return FAIL_ON_LINE(err, STATUS_INVALID, node->line, "this RESOURCE has no name");
    }
    TRY(ksp_resource_id(importer, name->text, node->line, &tank->resource, err));
    TRY(config_numbers(node, "amount", &tank->amount, 1, err));
    TRY(config_numbers(node, "maxAmount", &tank->capacity, 1, err));
    mend_tank(importer, node->line, tank);
    return STATUS_OK;
}

/* Two tanks of one resource become one. */
static void add_tank(stock_list *tanks, stock_record tank) {
    size_t i = 0;
    while (i < tanks->count && tanks->items[i].resource != tank.resource) {
        i++;
    }
    tanks->count += i == tanks->count;
    tanks->items[i].resource = tank.resource;
    tanks->items[i].amount += tank.amount;
    tanks->items[i].capacity += tank.capacity;
    tanks->items[i].locked |= tank.locked;
}

status ksp_read_tanks(ksp_importer *importer, const config_entry *node, stock_list *tanks,
                      json_writer *meta, error *err) {
    const config_entry *first = config_node(node, "RESOURCE");
    if (!first) {
        return STATUS_OK;
    }
    size_t count = config_count(first);
    if (count > MOST_PART_ENTRIES) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, node->line,
                            "this PART is past the limit of %d resources", MOST_PART_ENTRIES);
    }
    TRY(ARENA_NEW(importer->memory, tanks->items, count, err));
    size_t locked = 0;
    for (const config_entry *entry = first; entry; entry = config_next(entry)) {
        stock_record tank = {0};
        TRY(read_tank(importer, entry, &tank, err));
        tank.locked = rating_is(entry, "flowState", "False");
        add_tank(tanks, tank);
        if (tank.locked) {
            if (locked++ == 0) {
                writer_key(meta, "locked");
                writer_begin_array(meta);
            }
            writer_text(meta, tank.resource);
        }
    }
    if (locked > 0) {
        writer_end_array(meta);
    }
    return STATUS_OK;
}

status ksp_read_rated_tanks(ksp_importer *importer, const config_entry *config, int line,
                            stock_list *tanks, error *err) {
    const config_entry *node = config_node(config, "RESOURCE");
    TRY(node ? ARENA_NEW(importer->memory, tanks->items, config_count(node), err) : STATUS_OK);
    for (; node; node = config_next(node)) {
        const config_entry *name = config_value(node, "name");
        stock_record tank = {.amount = rating_number(node, "amount", 0),
                             .capacity = rating_number(node, "maxAmount", 0)};
        if (name) {
            TRY(ksp_resource_id(importer, name->text, line, &tank.resource, err));
            mend_tank(importer, line, &tank);
            add_tank(tanks, tank);
        }
    }
    return STATUS_OK;
}
