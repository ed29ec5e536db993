/* An assembly's masses, from its dry parts and what their tanks hold now. They are always summed
 * afresh and in one order, so a vessel weighs the same to the bit after it is read back. */
#include "service/vessel/assembly.h"

mass_properties mass_overridden(mass_properties body, const mass_override *override) {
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

/* Resources are spread as the dry mass is. */
static void weigh_part(const save_record *save, assembly *built, size_t index) {
    const part_record *part = &built->structure.parts.items[index];
    stock_list stocks = built->traits[index].resources;
    double mass = built->measures[index].dry.mass;
    for (const stock_record *stock = stocks.items; stock < stocks.items + stocks.count; stock++) {
        mass += stock->amount * save_find_resource(save, stock->resource)->mass_per_unit;
        stocks_find(built->resources, stock->resource)->amount += stock->amount;
    }
    mass_properties body = mass_scaled_to(&built->measures[index].dry, mass);
    built->masses[index] = mass_placed(&body, part->position, part->rotation);
}

static void weigh_islands(assembly *built) {
    mass_properties *masses = built->island_masses;
    for (size_t i = 0; i < built->structure.islands.count; i++) {
        masses[i] = (mass_properties){0};
    }
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        const mass_properties *part = &built->masses[i];
        mass_properties *island = &masses[built->island_of[i]];
        island->mass += part->mass;
        island->center = vec3_add_scaled(island->center, part->mass / island->mass,
                                         vec3_subtract(part->center, island->center));
    }
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        const mass_properties *part = &built->masses[i];
        mass_properties *island = &masses[built->island_of[i]];
        mat3 carried = mat3_point_inertia(vec3_subtract(part->center, island->center));
        island->inertia =
            mat3_add(island->inertia, mat3_add(part->inertia, mat3_scale(part->mass, carried)));
    }
}

static void record_islands(assembly *built) {
    island_list islands = built->structure.islands;
    built->main = 0;
    for (size_t i = 0; i < islands.count; i++) {
        islands.items[i].mass = built->island_masses[i].mass;
        islands.items[i].center_of_mass = built->island_masses[i].center;
        islands.items[i].main = false;
        built->main = islands.items[i].mass > islands.items[built->main].mass ? i : built->main;
    }
    islands.items[built->main].main = true;
}

void assembly_sum_islands(assembly *built) {
    bool bent = false;
    for (size_t i = 0; i < built->structure.islands.count; i++) {
        transform bend = built->postures[i];
        built->posed[i] = mass_placed(&built->island_masses[i], bend.position, bend.rotation);
        bent = bent || built->structure.islands.items[i].posture;
    }
    built->whole = bent ? mass_sum(built->posed, built->structure.islands.count)
                        : mass_sum(built->masses, built->structure.parts.count);
}

void assembly_reweigh(const save_record *save, assembly *built, const mass_override *override) {
    for (size_t i = 0; i < built->resources.count; i++) {
        built->resources.items[i].amount = 0;
    }
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        weigh_part(save, built, i);
    }
    weigh_islands(built);
    assembly_sum_islands(built);
    if (built->structure.islands.count == 1) {
        built->whole = override ? mass_overridden(built->whole, override) : built->whole;
        built->island_masses[0] = built->whole;
    }
    record_islands(built);
}
