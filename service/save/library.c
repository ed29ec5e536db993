#include "service/save/library.h"

#include "service/career/funds.h"
#include "service/components/stages.h"
#include "service/save/paging.h"
#include "service/world/residents.h"
#include "storage/sql/library.h"

static status compute(world *live, design_record *design, arena *memory, error *err) {
    assembly built;
    TRY(assembly_of_design(world_part_source(live), design, &built, memory, err));
    TRY(rig_check(&built, err));
    design_computed *computed = NULL;
    TRY(ARENA_NEW(memory, computed, 1, err));
    *computed = (design_computed){.mass = built.whole.mass,
                                  .dry_mass = built.dry_mass,
                                  .cost = funds_cost_of(design, &built),
                                  .center_of_mass = built.whole.center,
                                  .inertia = built.whole.inertia,
                                  .islands.count = built.structure.islands.count};
    TRY(ARENA_NEW(memory, computed->islands.items, computed->islands.count, err));
    for (size_t i = 0; i < computed->islands.count; i++) {
        computed->islands.items[i] = built.structure.islands.items[i].parts;
    }
    design->computed = computed;
    return stages_compute(&live->save, &built, &computed->stages, memory, err);
}

static status require_design(world *live, const char *id, design_record **design, arena *memory,
                             error *err) {
    TRY(store_find_design(live->records, id, design, memory, err));
    return *design ? STATUS_OK : FAIL(err, STATUS_NOT_FOUND, "there is no design \"%s\"", id);
}

status design_find(world *live, const char *id, design_record **design, arena *memory, error *err) {
    TRY(require_design(live, id, design, memory, err));
    return compute(live, *design, memory, err);
}

status design_page(world *live, page_query query, page *designs, arena *memory, error *err) {
    design_list found;
    TRY(store_list_designs(live->records, query.cursor, query.limit + 1, &found, memory, err));
    *designs = PAGE_BY_ID(found, design_record, id, query);
    for (size_t i = 0; i < designs->count; i++) {
        TRY(compute(live, &found.items[i], memory, err));
    }
    return STATUS_OK;
}

status design_put(world *live, design_record *design, bool may_replace, bool *replaced,
                  arena *memory, error *err) {
    TRY(graph_name_members(design->parts, design->edges, memory, err));
    TRY(compute(live, design, memory, err));
    bool generated = !design->id;
    design_record *existing = NULL;
    do {
        TRY(generated ? world_generate_id(live, "design", &design->id, err) : STATUS_OK);
        TRY(store_find_design(live->records, design->id, &existing, memory, err));
    } while (generated && existing);
    *replaced = existing != NULL;
    if (existing && !may_replace) {
        return FAIL_AT(err, STATUS_CONFLICT, "/id",
                       "there is already a design \"%s\"; PUT replaces one", design->id);
    }
    design->revision = ++live->save.last_revision;
    return store_write_design(live->records, design, err);
}

status design_remove(world *live, const char *id, arena *memory, error *err) {
    design_record *design = NULL;
    TRY(require_design(live, id, &design, memory, err));
    return store_delete_design(live->records, id, err);
}

status catalog_find(world *live, const char *ref, catalog_part **part, arena *memory, error *err) {
    TRY(store_find_part(live->records, ref, NO_INTEGER, part, memory, err));
    return *part ? STATUS_OK : FAIL(err, STATUS_NOT_FOUND, "the catalogue has no part \"%s\"", ref);
}

status catalog_page(world *live, page_query query, page *parts, arena *memory, error *err) {
    catalog_list found;
    TRY(store_list_parts(live->records, query.cursor, query.limit + 1, &found, memory, err));
    *parts = PAGE_BY_ID(found, catalog_part, ref, query);
    return STATUS_OK;
}

static bool uses(const design_record *design, const char *ref) {
    for (size_t i = 0; i < design->parts.count; i++) {
        if (text_equal(design->parts.items[i].ref, ref)) {
            return true;
        }
    }
    return false;
}

static status check_designs_using(world *live, const char *ref, arena *memory, error *err) {
    design_list designs;
    TRY(store_list_designs(live->records, NULL, STORE_ALL, &designs, memory, err));
    for (design_record *design = designs.items; design < designs.items + designs.count; design++) {
        status result = uses(design, ref) ? compute(live, design, memory, err) : STATUS_OK;
        if (result == STATUS_INVALID) {
            char cause[ERROR_TEXT_SIZE];
            return FAIL(err, STATUS_CONFLICT, "that would spoil the design \"%s\", at %s",
                        design->id, error_describe(err, cause));
        }
        TRY(result);
    }
    return STATUS_OK;
}

status catalog_put(world *live, catalog_part *part, bool *replaced, arena *memory, error *err) {
    catalog_part *existing = NULL;
    TRY(assembly_check_traits(&live->save, &part->traits, memory, err));
    TRY(store_find_part(live->records, part->ref, NO_INTEGER, &existing, memory, err));
    *replaced = existing != NULL;
    part->revision = ++live->save.last_revision;
    TRY(store_retire_part(live->records, part->ref, err));
    TRY(store_add_part(live->records, part, err));
    return existing ? check_designs_using(live, part->ref, memory, err) : STATUS_OK;
}

status catalog_remove(world *live, const char *ref, arena *memory, error *err) {
    catalog_part *part = NULL;
    TRY(catalog_find(live, ref, &part, memory, err));
    TRY(store_retire_part(live->records, ref, err));
    return check_designs_using(live, ref, memory, err);
}
