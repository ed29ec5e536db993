#include "service/vessel/detail.h"

#include <stdlib.h>

#include "service/vessel/stress.h"
#include "storage/sql/damage.h"
#include "storage/sql/structures.h"

static void find_ports(vessel_detail *detail) {
    const assembly *built = &detail->built;
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        if (component->type == COMPONENT_DOCKING_PORT) {
            detail->has_ports = true;
            detail->capture_range = fmax(detail->capture_range, component->capture_range);
        }
    }
}

/* Takes `structure`, or if that is null reads the vessel `id`. */
static status assemble(part_source source, const structure_record *structure, const char *id,
                       const mass_override *override, vessel_detail *detail, error *err) {
    structure_record own = structure ? *structure : (structure_record){0};
    TRY(structure ? record_adopt(&STRUCTURE_RECORD, &own, &detail->memory, err)
                  : store_read_structure(source.catalog, id, &own, &detail->memory, err));
    TRY(assembly_build(source, &own, override, &detail->built, &detail->memory, err));
    find_ports(detail);
    return STATUS_OK;
}

static status create(part_source source, const structure_record *structure, const char *id,
                     const mass_override *override, vessel_detail **created, error *err) {
    vessel_detail *detail = calloc(1, sizeof *detail);
    TRY(ALLOCATED(detail, err));
    status result = assemble(source, structure, id, override, detail, err);
    if (result != STATUS_OK) {
        detail_destroy(detail);
        return result;
    }
    *created = detail;
    return STATUS_OK;
}

status detail_create(part_source source, const structure_record *structure,
                     const mass_override *override, vessel_detail **created, error *err) {
    return create(source, structure, NULL, override, created, err);
}

status detail_read(part_source source, const vessel_record *record, vessel_detail **created,
                   error *err) {
    status result = create(source, NULL, record->id, record->mass_override, created, err);
    return store_suspect_parts(source.catalog, record->id, result, err);
}

status detail_rig(vessel_detail *detail, error *err) {
    rig *stale = detail->machinery;
    if (stale && !detail->rig_is_stale) {
        return STATUS_OK;
    }
    detail_record_loads(detail);
    status result = rig_build(&detail->built, stale, &detail->machinery, err);
    rig_destroy(stale);
    detail->rig_is_stale = false;
    return result;
}

status detail_edit_component(vessel_detail *detail, size_t index, component_record **component,
                             error *err) {
    detail->structure_changed = true;
    return assembly_edit_component(&detail->built, index, component, &detail->memory, err);
}

void detail_record_loads(vessel_detail *detail) {
    if (detail->machinery && detail->machinery->has_loads) {
        stress_record(&detail->built, detail->machinery);
    }
}

void detail_destroy(vessel_detail *detail) {
    if (detail) {
        rig_destroy(detail->machinery);
        arena_release(&detail->memory);
        free(detail);
    }
}
