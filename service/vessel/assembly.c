#include "service/vessel/assembly.h"

#include <string.h>

#include "schema/base/name_map.h"
#include "service/vessel/snap.h"

/* Less than this, and an inverse or a product of a few would overflow. */
static const double LEAST_MASS_OR_MOMENT = 1 / NUMBER_LIMIT;

static status copy_members(const structure_record *given, structure_record *copy, arena *memory,
                           error *err) {
    if (given->parts.count == 0) {
        return INVALID(err, "/parts", "needs at least one part");
    }
    *copy = *given;
    TRY(ARENA_NEW(memory, copy->parts.items, given->parts.count, err));
    TRY(ARENA_NEW(memory, copy->graph.edges.items, given->graph.edges.count, err));
    memcpy(copy->parts.items, given->parts.items, given->parts.count * sizeof(part_record));
    for (size_t i = 0; i < given->graph.edges.count; i++) {
        copy->graph.edges.items[i] = given->graph.edges.items[i];
    }
    return graph_name_members(copy->parts, copy->graph.edges, memory, err);
}

static status check_mass(const mass_properties *body, error *err) {
    vec3 moments = inertia_principal(body->inertia).moments;
    double least = fmin(fmin(moments.x, moments.y), fmin(moments.z, body->mass));
    double most = fmax(fmax(moments.x, moments.y), fmax(moments.z, body->mass));
    if (!inertia_is_possible(moments) || !(least >= LEAST_MASS_OR_MOMENT && most <= NUMBER_LIMIT)) {
        return INVALID(err, "",
                       "no body within the limits of 1e-40 to 1e40 has a mass of %g kg and "
                       "principal moments of %g, %g and %g kg·m²",
                       body->mass, moments.x, moments.y, moments.z);
    }
    return STATUS_OK;
}

/* A mass scales the inertia and leaves the centre; the other two replace theirs. */
static mass_properties overridden(mass_properties body, const mass_override *override) {
    if (!isnan(override->mass)) {
        body = mass_scaled_to(&body, override->mass);
    }
    if (!isnan(override->center_of_mass.x)) {
        body.center = override->center_of_mass;
    }
    if (override->inertia) {
        body.inertia = inertia_tensor(override->inertia);
    }
    return body;
}

static shape_measure measure(const part_traits *traits) {
    solid shape = shape_solid(traits->shape);
    return (shape_measure){traits->shape, solid_mass(&shape, 1), solid_reach(&shape),
                           solid_mean_area(&shape)};
}

/* A catalogue mesh may be used by thousands of parts, and is measured once. */
static status measure_all(assembly *built, name_map *by_ref, error *err) {
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        const char *ref = built->structure.parts.items[i].ref;
        const shape_measure *known = ref ? name_map_get(by_ref, ref) : NULL;
        bool same = known && known->shape == built->traits[i].shape;
        built->measures[i] = same ? *known : measure(&built->traits[i]);
        if (ref && !same && !built->structure.parts.items[i].traits.shape) {
            TRY(name_map_put(by_ref, ref, &built->measures[i], err));
        }
    }
    return STATUS_OK;
}

static status measure_shapes(assembly *built, arena *memory, error *err) {
    name_map by_ref = {0};
    TRY(ARENA_NEW(memory, built->measures, built->structure.parts.count, err));
    status result = measure_all(built, &by_ref, err);
    name_map_release(&by_ref);
    return result;
}

static mass_properties dry_body(const part_traits *traits, const shape_measure *shape) {
    const mass_properties *unit = &shape->at_unit_density;
    return overridden((mass_properties){traits->density * unit->mass, unit->center,
                                        mat3_scale(traits->density, unit->inertia)},
                      &(mass_override){traits->mass, traits->center_of_mass, traits->inertia});
}

status assembly_check_traits(const save_record *save, const part_traits *traits, arena *memory,
                             error *err) {
    part_traits complete = *traits;
    record_inherit(&PART_TRAITS, &complete, NULL);
    shape_measure shape = measure(&complete);
    mass_properties body = dry_body(&complete, &shape);
    TRY(check_mass(&body, err));
    return traits_check(save, traits, memory, err);
}

static status add_stocks(const save_record *save, stock_list stocks, stock_list *sums, double *mass,
                         arena *memory, error *err) {
    for (const stock_record *stock = stocks.items; stock < stocks.items + stocks.count; stock++) {
        *mass += stock->amount * save_find_resource(save, stock->resource)->mass_per_unit;
        stock_record *sum = stocks_find(*sums, stock->resource);
        if (!sum) {
            TRY(ARENA_GROW(memory, *sums, err));
            sum = &sums->items[sums->count++];
            *sum = (stock_record){.resource = stock->resource};
        }
        sum->amount += stock->amount;
        sum->capacity += stock->capacity;
        if (sum->capacity > NUMBER_LIMIT) {
            return INVALID(err, "/resources", "the capacity for %s is past the limit of 1e40",
                           sum->resource);
        }
    }
    return STATUS_OK;
}

/* Resources are spread as the dry mass is. */
static status weigh_part(const save_record *save, assembly *built, size_t index, arena *memory,
                         error *err) {
    const part_record *part = &built->structure.parts.items[index];
    const part_traits *traits = &built->traits[index];
    mass_properties body = dry_body(traits, &built->measures[index]);
    TRY(check_mass(&body, err));
    built->dry_mass += body.mass;
    double mass = body.mass;
    TRY(add_stocks(save, traits->resources, &built->resources, &mass, memory, err));
    body = mass_scaled_to(&body, mass);
    built->masses[index] = mass_placed(&body, part->position, part->rotation);
    return STATUS_OK;
}

static status join_island(island_record *island, part_record *part, const mass_properties *mass,
                          arena *memory, error *err) {
    TRY(ARENA_GROW(memory, island->parts, err));
    island->parts.items[island->parts.count++] = part->id;
    part->island = island->id = island->parts.items[0];
    part->parent = NULL;
    island->mass += mass->mass;
    island->center_of_mass = vec3_add_scaled(island->center_of_mass, mass->mass / island->mass,
                                             vec3_subtract(mass->center, island->center_of_mass));
    return STATUS_OK;
}

static status find_islands(assembly *built, arena *memory, error *err) {
    structure_record *structure = &built->structure;
    uint32_t *island_of = NULL;
    TRY(ARENA_NEW(memory, island_of, structure->parts.count, err));
    structure->islands.count =
        graph_find_islands(&built->joined, structure->graph.edges, island_of);
    TRY(ARENA_NEW(memory, structure->islands.items, structure->islands.count, err));
    for (size_t i = 0; i < structure->parts.count; i++) {
        TRY(join_island(&structure->islands.items[island_of[i]], &structure->parts.items[i],
                        &built->masses[i], memory, err));
    }
    island_record *heaviest = structure->islands.items;
    for (size_t i = 1; i < structure->islands.count; i++) {
        island_record *island = &structure->islands.items[i];
        heaviest = island->mass > heaviest->mass ? island : heaviest;
    }
    heaviest->main = true;
    for (size_t i = built->joined.edge_count; i-- > 0;) {
        structure->parts.items[built->joined.ends[i].child].parent =
            structure->graph.edges.items[i].parent;
    }
    return STATUS_OK;
}

static status sum_whole(assembly *built, const mass_override *override, error *err) {
    island_list islands = built->structure.islands;
    built->whole = mass_sum(built->masses, built->structure.parts.count);
    TRY_UNDER(check_mass(&built->whole, err), err, "/parts");
    if (override && islands.count > 1) {
        return INVALID(err, "/mass_override", "is for one island, and joints make %zu here",
                       islands.count);
    }
    if (override) {
        built->whole = overridden(built->whole, override);
        TRY_UNDER(check_mass(&built->whole, err), err, "/mass_override");
    }
    if (islands.count == 1) {
        islands.items->mass = built->whole.mass;
        islands.items->center_of_mass = built->whole.center;
    }
    return STATUS_OK;
}

status assembly_build(part_source source, const structure_record *given,
                      const mass_override *override, assembly *built, arena *memory, error *err) {
    *built = (assembly){0};
    structure_record *structure = &built->structure;
    TRY(copy_members(given, structure, memory, err));
    TRY(ARENA_NEW(memory, built->traits, structure->parts.count, err));
    TRY(ARENA_NEW(memory, built->masses, structure->parts.count, err));
    TRY(traits_resolve(source, structure, built->traits, memory, err));
    TRY(graph_build(structure, &built->joined, memory, err));
    TRY(snap_structure(structure, &built->joined, built->traits, memory, err));
    TRY(measure_shapes(built, memory, err));
    for (size_t i = 0; i < structure->parts.count; i++) {
        TRY_UNDER(weigh_part(source.save, built, i, memory, err), err, "/parts/%zu", i);
    }
    TRY(find_islands(built, memory, err));
    return sum_whole(built, override, err);
}

/* A design's tables have no fields for what only a vessel's parts and edges hold. */
status assembly_of_design(part_source source, const design_record *design, assembly *built,
                          arena *memory, error *err) {
    for (size_t i = 0; i < design->parts.count; i++) {
        design->parts.items[i].ref_revision = NO_INTEGER;
    }
    for (size_t i = 0; i < design->edges.count; i++) {
        design->edges.items[i].load = (edge_load){NAN, NAN};
        design->edges.items[i].travel = NAN;
    }
    structure_record given = {.parts = design->parts, .graph = {design->edges, design->pipes}};
    return assembly_build(source, &given, design->mass_override, built, memory, err);
}

assembly assembly_of_nothing(void) {
    return (assembly){.whole = {.mass = NAN, .inertia = mat3_diagonal((vec3){1, 1, 1})}};
}

void assembly_summarise(const assembly *built, vessel_record *stub) {
    const mass_properties *whole = &built->whole;
    stub->anchor.totals =
        (totals_record){whole->mass, whole->center, inertia_principal(whole->inertia)};
    stub->resources = built->resources;
    stub->crash_speed = INFINITY;
    stub->reach = stub->drag_area = 0;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        double distance = vec3_distance(built->structure.parts.items[i].position, whole->center);
        stub->reach = fmax(stub->reach, distance + built->measures[i].reach);
        stub->drag_area += built->traits[i].drag_coefficient * built->measures[i].mean_area;
        stub->crash_speed = fmin(stub->crash_speed, built->traits[i].crash_speed);
    }
}

double assembly_extent(const assembly *built, vec3 direction) {
    double extent = built->structure.parts.count > 0 ? -INFINITY : 0;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        const part_record *part = &built->structure.parts.items[i];
        double centre = vec3_dot(vec3_subtract(part->position, built->whole.center), direction);
        if (centre + built->measures[i].reach > extent) {
            solid shape = shape_solid(built->traits[i].shape);
            extent = fmax(extent,
                          centre + solid_extent(&shape, quat_unrotate(part->rotation, direction)));
        }
    }
    return extent;
}
