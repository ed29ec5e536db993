#include "storage/ksp/resources.h"

#include <string.h>

#include "schema/records/limits.h"

/* Far above any tank, and small enough that sums of them stay within NUMBER_LIMIT. */
static const double MOST_UNITS = 1e30;

static const resource_record STOCK_RESOURCES[] = {
    {"LiquidFuel", 5, FLOW_PIPED},      {"Oxidizer", 5, FLOW_PIPED},
    {"IntakeAir", 5, FLOW_VESSEL},      {"SolidFuel", 7.5, FLOW_PART},
    {"MonoPropellant", 4, FLOW_VESSEL}, {"XenonGas", 0.1, FLOW_VESSEL},
    {"Ore", 10, FLOW_VESSEL},           {"Ablator", 1, FLOW_PART},
    {"ElectricCharge", 0, FLOW_VESSEL},
};

static resource_record describe_resource(ksp_importer *importer, const char *name) {
    for (size_t i = 0; i < COUNT_OF(STOCK_RESOURCES); i++) {
        if (strcmp(STOCK_RESOURCES[i].name, name) == 0) {
            return STOCK_RESOURCES[i];
        }
    }
    buffer_append_format(&importer->massless, "%s%s", importer->massless.length ? ", " : "", name);
    return (resource_record){name, 0, FLOW_VESSEL};
}

/* A mod's "water" is not the built-in one, which is in kg, so it counts as a repeat. */
static status define_resource(ksp_importer *importer, const char *name, const char **id,
                              error *err) {
    save_record *save = &importer->archive->save;
    do {
        TRY(importer_new_id(importer, &importer->resource_ids, name, "resource", id, err));
    } while (save_find_resource(save, *id));
    TRY(ARENA_GROW(importer->memory, save->resources, err));
    resource_record *resource = &save->resources.items[save->resources.count++];
    *resource = describe_resource(importer, name);
    resource->name = *id;
    return name_map_put(&importer->resources, name, (void *)*id, err);
}

static status find_resource(ksp_importer *importer, const config_entry *node, const char **id,
                            error *err) {
    const char *name = NULL;
    TRY(config_text(config_value(node, "name"), &name, importer->memory, err));
    if (!name) {
        return FAIL_ON_LINE(err, STATUS_INVALID, node->line, "this RESOURCE has no name");
    }
    *id = name_map_get(&importer->resources, name);
    if (*id) {
        return STATUS_OK;
    }
    if (importer->archive->save.resources.count == MOST_RESOURCES) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, node->line,
                            "the save is past the limit of %d kinds of resource", MOST_RESOURCES);
    }
    return define_resource(importer, name, id, err);
}

/* An overfull tank grows, where spilling it would change the vessel's mass. */
static status read_tank(ksp_importer *importer, const config_entry *node, stock_record *tank,
                        error *err) {
    TRY(find_resource(importer, node, &tank->resource, err));
    TRY(config_numbers(node, "amount", &tank->amount, 1, err));
    TRY(config_numbers(node, "maxAmount", &tank->capacity, 1, err));
    if (!(tank->amount >= 0 && tank->amount <= MOST_UNITS)) {
        importer_remark(importer, REMARK_BAD_AMOUNT, node);
        tank->amount = 0;
    }
    if (!(tank->capacity >= tank->amount && tank->capacity <= MOST_UNITS)) {
        importer_remark(importer, REMARK_OVERFULL, node);
        tank->capacity = tank->amount;
    }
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
        tank.locked = config_value_is(entry, "flowState", "False");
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
