#include "service/vessel/assembly.h"

#include <inttypes.h>
#include <string.h>

#include "schema/base/name_map.h"
#include "service/vessel/section.h"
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

static shape_measure measure(const part_traits *traits) {
    solid shape = shape_solid(traits->shape);
    return (shape_measure){traits->shape, solid_mass(&shape, 1), solid_reach(&shape),
                           .mean_area = solid_mean_area(&shape)};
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
    return mass_overridden((mass_properties){traits->density * unit->mass, unit->center,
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

static status list_stocks(stock_list stocks, stock_list *sums, arena *memory, error *err) {
    for (const stock_record *stock = stocks.items; stock < stocks.items + stocks.count; stock++) {
        stock_record *sum = stocks_find(*sums, stock->resource);
        if (!sum) {
            TRY(ARENA_GROW(memory, *sums, err));
            sum = &sums->items[sums->count++];
            *sum = (stock_record){.resource = stock->resource};
        }
        sum->capacity += stock->capacity;
        if (sum->capacity > NUMBER_LIMIT) {
            return INVALID(err, "/resources", "the capacity for %s is past the limit of 1e40",
                           sum->resource);
        }
    }
    return STATUS_OK;
}

static status take_part(assembly *built, uint32_t index, arena *memory, error *err) {
    const part_traits *traits = &built->traits[index];
    mass_properties *body = &built->measures[index].dry;
    *body = dry_body(traits, &built->measures[index]);
    TRY(check_mass(body, err));
    built->dry_mass += body->mass;
    for (uint32_t i = 0; i < traits->components.count; i++) {
        TRY(ARENA_GROW(memory, built->fittings, err));
        built->fittings.items[built->fittings.count++] = (fitting){index, i};
    }
    return list_stocks(traits->resources, &built->resources, memory, err);
}

static status find_islands(assembly *built, arena *memory, error *err) {
    structure_record *structure = &built->structure;
    TRY(ARENA_NEW(memory, built->island_of, structure->parts.count, err));
    size_t count = structure->islands.count =
        graph_find_islands(&built->joined, structure->graph.edges, built->island_of);
    TRY(ARENA_NEW(memory, structure->islands.items, count, err));
    for (size_t i = 0; i < structure->parts.count; i++) {
        island_record *island = &structure->islands.items[built->island_of[i]];
        part_record *part = &structure->parts.items[i];
        TRY(ARENA_GROW(memory, island->parts, err));
        island->parts.items[island->parts.count++] = part->id;
        part->island = island->id = island->parts.items[0];
        part->parent = NULL;
    }
    for (size_t i = built->joined.edge_count; i-- > 0;) {
        structure->parts.items[built->joined.ends[i].child].parent =
            structure->graph.edges.items[i].parent;
    }
    TRY(ARENA_NEW(memory, built->island_masses, count, err));
    TRY(ARENA_NEW(memory, built->postures, count, err));
    TRY(ARENA_NEW(memory, built->links, count, err));
    for (size_t i = 0; i < count; i++) {
        built->postures[i] = TRANSFORM_IDENTITY;
    }
    return ARENA_NEW(memory, built->posed, count, err);
}

/* Islands come in the order of their first parts, so stored ones line up unless an edit has changed
 * them. Then all are put as they were designed. */
static void restore_islands(assembly *built, island_list stored) {
    island_list islands = built->structure.islands;
    bool same = stored.count == islands.count && islands.count > 1;
    bool moving = true;
    for (size_t i = 0; same && i < islands.count; i++) {
        same = strcmp(stored.items[i].id, islands.items[i].id) == 0;
        moving = moving && stored.items[i].motion;
    }
    for (size_t i = 0; same && i < islands.count; i++) {
        if (stored.items[i].posture) {
            built->postures[i] = *stored.items[i].posture;
            islands.items[i].posture = &built->postures[i];
        }
        if (moving) {
            built->links[i] = *stored.items[i].motion;
            islands.items[i].motion = &built->links[i];
        }
    }
}

static status check_whole(const save_record *save, assembly *built, const mass_override *override,
                          error *err) {
    size_t count = built->structure.islands.count;
    assembly_reweigh(save, built, NULL);
    TRY_UNDER(check_mass(&built->whole, err), err, "/parts");
    if (override && count > 1) {
        return INVALID(err, "/mass_override", "is for one island, and joints make %zu here", count);
    }
    if (override) {
        assembly_reweigh(save, built, override);
        TRY_UNDER(check_mass(&built->whole, err), err, "/mass_override");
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
    TRY(ARENA_NEW(memory, built->edited, structure->parts.count, err));
    TRY(traits_resolve(source, structure, built->traits, memory, err));
    TRY(graph_build(structure, &built->joined, memory, err));
    TRY(snap_structure(structure, &built->joined, built->traits, memory, err));
    TRY(measure_shapes(built, memory, err));
    for (uint32_t i = 0; i < structure->parts.count; i++) {
        TRY_UNDER(take_part(built, i, memory, err), err, "/parts/%" PRIu32, i);
    }
    TRY(find_islands(built, memory, err));
    restore_islands(built, given->islands);
    return check_whole(source.save, built, override, err);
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

const component_record *assembly_component(const assembly *built, size_t index) {
    fitting place = built->fittings.items[index];
    return &built->traits[place.part].components.items[place.index];
}

status assembly_edit_component(assembly *built, size_t index, component_record **component,
                               arena *memory, error *err) {
    fitting place = built->fittings.items[index];
    part_record *part = &built->structure.parts.items[place.part];
    part_traits *traits = &built->traits[place.part];
    if (!built->edited[place.part]) {
        TRY(part_own_components(part, traits, memory, err));
        traits->components = part->traits.components;
        built->edited[place.part] = true;
    }
    *component = &traits->components.items[place.index];
    return STATUS_OK;
}

totals_record assembly_totals(const assembly *built) {
    const mass_properties *whole = &built->whole;
    return (totals_record){whole->mass, whole->center, inertia_principal(whole->inertia)};
}

/* Returns where the part is now, in the main island's design axes. */
static transform place_of(const assembly *built, size_t index) {
    const part_record *part = &built->structure.parts.items[index];
    const transform *bend = built->structure.islands.items[built->island_of[index]].posture;
    transform designed = part_pose(part);
    return bend ? transform_compose(*bend, designed) : designed;
}

double assembly_reach(const assembly *built) {
    double reach = 0;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        double distance = vec3_distance(place_of(built, i).position, built->whole.center);
        reach = fmax(reach, distance + built->measures[i].reach);
    }
    return reach;
}

double assembly_drag_area(const assembly *built, size_t part) {
    const part_traits *traits = &built->traits[part];
    double area = traits->drag_coefficient * built->measures[part].mean_area;
    for (size_t i = 0; i < traits->components.count; i++) {
        const component_record *component = &traits->components.items[i];
        area += component->open > 0 && component->active ? component->open * component->area : 0;
    }
    return area;
}

double assembly_whole_drag_area(const assembly *built) {
    double area = 0;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        area += assembly_drag_area(built, i);
    }
    return area;
}

vec3 assembly_centre_of_volume(const assembly *built, size_t part) {
    return transform_point(part_pose(&built->structure.parts.items[part]),
                           built->measures[part].at_unit_density.center);
}

void assembly_bend(const assembly *built, application *where) {
    where->posture = where->part == NO_INTEGER
                         ? NULL
                         : built->structure.islands.items[built->island_of[where->part]].posture;
}

void assembly_count_crew(const assembly *built, vessel_record *stub) {
    stub->crewed = stub->feeds_crew = false;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        crew_list crew = built->structure.parts.items[i].crew;
        for (size_t k = 0; k < crew.count; k++) {
            stub->crewed = true;
            stub->feeds_crew |= crew.items[k].supplies.count > 0;
        }
    }
}

void assembly_summarise(const assembly *built, vessel_record *stub) {
    assembly_count_crew(built, stub);
    stub->anchor.totals = assembly_totals(built);
    stub->anchor.resources = built->resources;
    stub->reach = assembly_reach(built);
    stub->crash_speed = INFINITY;
    stub->drag_area = assembly_whole_drag_area(built);
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        stub->crash_speed = fmin(stub->crash_speed, built->traits[i].crash_speed);
    }
}

double assembly_extent(const assembly *built, vec3 direction) {
    double extent = built->structure.parts.count > 0 ? -INFINITY : 0;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        transform place = place_of(built, i);
        double centre = vec3_dot(vec3_subtract(place.position, built->whole.center), direction);
        if (centre + built->measures[i].reach > extent) {
            solid shape = shape_solid(built->traits[i].shape);
            extent = fmax(extent,
                          centre + solid_extent(&shape, quat_unrotate(place.rotation, direction)));
        }
    }
    return extent;
}
