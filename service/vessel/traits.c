#include "service/vessel/traits.h"

#include <inttypes.h>
#include <string.h>

#include "schema/base/name_map.h"
#include "schema/base/number.h"
#include "schema/base/text.h"
#include "schema/records/limits.h"
#include "service/vessel/arming.h"
#include "storage/sql/library.h"

typedef struct resolver {
    part_source source;
    name_map catalog_parts; /* The last revision read of each ref. */
    name_map edges, tops;
    arena *memory;
} resolver;

const node_record *traits_find_node(const part_traits *traits, const char *name) {
    for (size_t i = 0; name && i < traits->nodes.count; i++) {
        if (strcmp(traits->nodes.items[i].name, name) == 0) {
            return &traits->nodes.items[i];
        }
    }
    return NULL;
}

stock_record *stocks_find(stock_list stocks, const char *resource) {
    for (size_t i = 0; i < stocks.count; i++) {
        if (strcmp(stocks.items[i].resource, resource) == 0) {
            return &stocks.items[i];
        }
    }
    return NULL;
}

static status complete_stock(const save_record *save, stock_record *stock, error *err) {
    TRY(save_require_resource(save, stock->resource, err));
    if (isnan(stock->capacity)) {
        return INVALID(err, "/capacity", "is required");
    }
    if (stock->amount > stock->capacity) {
        return INVALID(err, "/amount", "%s is more than the capacity of %s",
                       number_format(stock->amount).text, number_format(stock->capacity).text);
    }
    stock->amount = isnan(stock->amount) ? stock->capacity : stock->amount;
    return STATUS_OK;
}

/* Stocks are inherited one by one, so that a design can half fill a catalogue tank. */
static status merge_stocks(const save_record *save, stock_list own, stock_list base,
                           stock_list *merged, arena *memory, error *err) {
    *merged = (stock_list){0};
    if (own.count + base.count == 0) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(memory, merged->items, own.count + base.count, err));
    for (size_t i = 0; i < base.count; i++) {
        merged->items[merged->count++] = base.items[i];
    }
    for (const stock_record *given = own.items; given < own.items + own.count; given++) {
        stock_record *stock = stocks_find(*merged, given->resource);
        if (stock) {
            stock->amount = isnan(given->amount) ? stock->amount : given->amount;
            stock->capacity = isnan(given->capacity) ? stock->capacity : given->capacity;
            stock->locked = given->locked;
        } else {
            merged->items[merged->count++] = *given;
        }
    }
    if (merged->count > MOST_PART_ENTRIES) {
        return INVALID(err, "/resources", "with the catalogue's, there are over %d",
                       MOST_PART_ENTRIES);
    }
    for (stock_record *stock = merged->items; stock < merged->items + merged->count; stock++) {
        TRY_UNDER(complete_stock(save, stock, err), err, "/resources/%s", stock->resource);
    }
    return STATUS_OK;
}

static status check_rates(const save_record *save, rate_list rates, const char *key, error *err) {
    for (size_t i = 0; i < rates.count; i++) {
        const char *resource = rates.items[i].resource;
        TRY_UNDER(save_require_resource(save, resource, err), err, "/%s/%s", key, resource);
    }
    return STATUS_OK;
}

/* A thruster's flow is stated as a mass. Each share of it must come to units that can be counted.
 */
static status check_propellant_mass(const save_record *save, const component_record *thruster,
                                    error *err) {
    rate_list shares = thruster->propellants;
    double mass = 0, most = 0;
    for (size_t i = 0; i < shares.count; i++) {
        mass += shares.items[i].rate *
                save_find_resource(save, shares.items[i].resource)->mass_per_unit;
        most = fmax(most, shares.items[i].rate);
    }
    if (shares.count > 0 && mass == 0) {
        return INVALID(err, "/propellants", "needs a resource that has mass");
    }
    return shares.count == 0 || thruster->thrust / thruster->isp * (most / mass) <= NUMBER_LIMIT
               ? STATUS_OK
               : INVALID(err, "/isp", "gives a flow past the limit of 1e40 units a second");
}

/* With `edges` null, the edge that a decoupler names is not checked. */
static status check_component(const save_record *save, const part_traits *traits, size_t index,
                              const name_map *edges, error *err) {
    const component_record *component = &traits->components.items[index];
    for (size_t i = 0; component->id && i < index; i++) {
        if (text_equal(traits->components.items[i].id, component->id)) {
            return INVALID(err, "/id", "another component has the id \"%s\"", component->id);
        }
    }
    TRY(check_rates(save, component->propellants, "propellants", err));
    TRY(check_propellant_mass(save, component, err));
    TRY(check_rates(save, component->inputs, "inputs", err));
    TRY(check_rates(save, component->outputs, "outputs", err));
    for (size_t i = 0; i < component->dump.count; i++) {
        TRY_UNDER(save_require_resource(save, component->dump.items[i], err), err, "/dump/%zu", i);
    }
    if (component->resource) {
        TRY_UNDER(save_require_resource(save, component->resource, err), err, "/resource");
    }
    if (component->node && !traits_find_node(traits, component->node)) {
        return INVALID(err, "/node", "the part has no node \"%s\"", component->node);
    }
    if (component->edge && edges && !name_map_get(edges, component->edge)) {
        return INVALID(err, "/edge", "there is no edge \"%s\"", component->edge);
    }
    return STATUS_OK;
}

static status check_components(const save_record *save, const part_traits *traits,
                               const name_map *edges, error *err) {
    for (size_t i = 0; i < traits->components.count; i++) {
        TRY_UNDER(check_component(save, traits, i, edges, err), err, "/components/%zu", i);
    }
    return STATUS_OK;
}

status traits_check(const save_record *save, const part_traits *traits, arena *memory, error *err) {
    stock_list stocks;
    TRY(merge_stocks(save, traits->resources, (stock_list){0}, &stocks, memory, err));
    return check_components(save, traits, NULL, err);
}

static status refuse_ref(resolver *parts, const part_record *part, error *err) {
    if (part->ref_revision != NO_INTEGER) {
        return INVALID(err, "/ref_revision", "the catalogue has no revision %" PRId64 " of \"%s\"",
                       part->ref_revision, part->ref);
    }
    catalog_list known;
    TRY(store_list_parts(parts->source.catalog, NULL, STORE_ALL, &known, parts->memory, err));
    suggestion best = {.word = part->ref};
    for (size_t i = 0; i < known.count; i++) {
        suggestion_offer(&best, known.items[i].ref);
    }
    return INVALID(err, "/ref", "the catalogue has no part \"%s\"; the nearest is \"%s\"",
                   part->ref, best.nearest ? best.nearest : "");
}

static status find_base(resolver *parts, part_record *part, const part_traits **base, error *err) {
    catalog_part *found = name_map_get(&parts->catalog_parts, part->ref);
    bool wants_current = part->ref_revision == NO_INTEGER;
    if (!found || (wants_current ? found->retired : found->revision != part->ref_revision)) {
        TRY(store_find_part(parts->source.catalog, part->ref, part->ref_revision, &found,
                            parts->memory, err));
        if (!found) {
            return refuse_ref(parts, part, err);
        }
        TRY(name_map_put(&parts->catalog_parts, found->ref, found, err));
    }
    part->ref_revision = found->revision;
    *base = &found->traits;
    return STATUS_OK;
}

static status resolve_part(resolver *parts, part_record *part, part_traits *traits, error *err) {
    const part_traits *base = NULL;
    if (part->ref) {
        TRY(find_base(parts, part, &base, err));
    } else {
        part->ref_revision = NO_INTEGER;
    }
    TRY(merge_stocks(parts->source.save, part->traits.resources,
                     base ? base->resources : (stock_list){0}, &part->traits.resources,
                     parts->memory, err));
    *traits = part->traits;
    record_inherit(&PART_TRAITS, traits, base);
    if (!isnan(part->traits.density)) {
        traits->mass = part->traits.mass; /* Its own density outranks the catalogue's mass. */
    }
    TRY(arming_complete(part, traits, &parts->tops, parts->memory, err));
    return check_components(parts->source.save, traits, &parts->edges, err);
}

static status resolve_all(resolver *parts, structure_record *structure, part_traits *traits,
                          error *err) {
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        edge_record *edge = &structure->graph.edges.items[i];
        TRY(name_map_put(&parts->edges, edge->id, edge, err));
    }
    TRY(arming_find_tops(structure->graph.edges, &parts->tops, err));
    for (size_t i = 0; i < structure->parts.count; i++) {
        TRY_UNDER(resolve_part(parts, &structure->parts.items[i], &traits[i], err), err,
                  "/parts/%zu", i);
    }
    for (size_t i = 0; i < structure->graph.pipes.count; i++) {
        const char *resource = structure->graph.pipes.items[i].resource;
        TRY_UNDER(resource ? save_require_resource(parts->source.save, resource, err) : STATUS_OK,
                  err, "/pipes/%zu/resource", i);
    }
    return STATUS_OK;
}

status traits_resolve(part_source source, structure_record *structure, part_traits *traits,
                      arena *memory, error *err) {
    resolver parts = {.source = source, .memory = memory};
    status result = resolve_all(&parts, structure, traits, err);
    name_map_release(&parts.catalog_parts);
    name_map_release(&parts.edges);
    name_map_release(&parts.tops);
    return result;
}
