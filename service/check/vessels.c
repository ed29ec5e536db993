/* Checks each vessel: that its records are valid, and that what is derived agrees with its source.
 */
#include "storage/sql/vessels.h"
#include "schema/records/archive.h"
#include "service/check/audit.h"
#include "service/save/import_docking.h"
#include "service/vessel/rig.h"
#include "storage/sql/history.h"
#include "storage/sql/structures.h"

/* Of the larger figure. Sums are rebuilt and never patched, so this allows only for rounding. */
static const double AGREEMENT = 1e-9;

static bool agrees(double stored, double summed, double scale) {
    return fabs(stored - summed) <= AGREEMENT * fmax(scale, fabs(summed));
}

static status check_islands(const structure_record *stored, const assembly *built, error *err) {
    island_list islands = built->structure.islands;
    if (stored->islands.count != islands.count) {
        return INVALID(err, "/islands", "there are %zu, but the edges make %zu",
                       stored->islands.count, islands.count);
    }
    for (size_t i = 0; i < islands.count; i++) {
        const island_record *own = &stored->islands.items[i], *summed = &islands.items[i];
        if (!text_equal(own->id, summed->id) || !agrees(own->mass, summed->mass, 0)) {
            return INVALID(err, "/islands", "\"%s\" has %g kg, but the parts make \"%s\" of %g kg",
                           own->id, own->mass, summed->id, summed->mass);
        }
        double offset = vec3_length(vec3_subtract(own->center_of_mass, summed->center_of_mass));
        if (!agrees(offset, 0, 1 + vec3_length(summed->center_of_mass))) {
            return INVALID(err, "/islands", "the centre of \"%s\" is %g m from that of its parts",
                           own->id, offset);
        }
    }
    for (size_t i = 0; i < stored->parts.count; i++) {
        const part_record *part = &stored->parts.items[i];
        const char *island = islands.items[built->island_of[i]].id;
        if (!text_equal(part->island, island)) {
            return INVALID(err, "/parts",
                           "\"%s\" is said to be in the island \"%s\", but is in \"%s\"", part->id,
                           part->island, island);
        }
    }
    return STATUS_OK;
}

static status check_stocks(stock_list stored, stock_list summed, error *err) {
    bool same = stored.count == summed.count;
    for (size_t i = 0; same && i < stored.count; i++) {
        same = text_equal(stored.items[i].resource, summed.items[i].resource) &&
               agrees(stored.items[i].amount, summed.items[i].amount, summed.items[i].capacity);
    }
    return same ? STATUS_OK : INVALID(err, "/resources", "are not what the tanks hold");
}

static status check_summary(const vessel_record *stub, const assembly *built, error *err) {
    vessel_record summed = *stub;
    assembly_summarise(built, &summed);
    const totals_record *own = &stub->anchor.totals, *totals = &summed.anchor.totals;
    if (!agrees(own->mass, totals->mass, 0)) {
        return INVALID(err, "/totals/mass", "is %g kg, but the parts make %g kg", own->mass,
                       totals->mass);
    }
    /* Joints move the centre between one anchor and the next. */
    double offset = vec3_length(vec3_subtract(own->center_of_mass, totals->center_of_mass));
    if (built->structure.islands.count == 1 &&
        !agrees(offset, 0, summed.reach + vec3_length(totals->center_of_mass))) {
        return INVALID(err, "/totals/center_of_mass", "is %g m from that of the parts", offset);
    }
    if (stub->crewed != summed.crewed) {
        return INVALID(err, "/crewed", "disagrees with the list of crew");
    }
    return check_stocks(stub->anchor.resources, summed.anchor.resources, err);
}

static status check_structure(audit *work, archived_vessel *whole, error *err) {
    const vessel_record *stub = &whole->vessel;
    structure_record *stored = &whole->structure;
    assembly built;
    TRY(store_read_structure(work->live->records, stub->id, stored, &work->scratch, err));
    if (stored->parts.count == 0 && isnan(stub->anchor.totals.mass)) {
        return STATUS_OK;
    }
    TRY(audit_validate(work, &STRUCTURE_RECORD, stored, err));
    TRY(assembly_build(world_part_source(work->live), stored, stub->mass_override, &built,
                       &work->scratch, err));
    TRY(rig_check(&built, err));
    TRY(check_islands(stored, &built, err));
    return check_summary(stub, &built, err);
}

static status check_history(audit *work, const vessel_record *stub, error *err) {
    segment_list batch = {.count = AUDIT_BATCH};
    double end = -INFINITY;
    while (batch.count == AUDIT_BATCH) {
        TRY(store_list_segments(work->live->records, stub->id, end, AUDIT_BATCH, &batch,
                                &work->scratch, err));
        for (const segment_record *each = batch.items; each < batch.items + batch.count; each++) {
            TRY_UNDER(audit_validate(work, &SEGMENT_RECORD, each, err), err, "/history");
            if (each->anchor.start < end || each->end > stub->anchor.start) {
                return INVALID(err, "/history", "the segment that ends at %g s overlaps another",
                               each->end);
            }
            end = each->end;
        }
    }
    return STATUS_OK;
}

static status check_vessel(audit *work, archived_vessel *whole, bool replans, error *err) {
    vessel_record *stub = &whole->vessel;
    if (stub->damage) {
        return INVALID(err, "", "%s", stub->damage);
    }
    stub->format = SAVE_FORMAT;
    TRY(audit_validate(work, &VESSEL_FILE, stub, err));
    TRY(check_structure(work, whole, err));
    TRY(check_history(work, stub, err));
    return replans ? audit_schedule(work, stub, err) : STATUS_OK;
}

static bool has_docked(const archived_vessel *whole) {
    bool found = whole->vessel.docked_to;
    for (size_t i = 0; !found && i < whole->structure.parts.count; i++) {
        found = whole->structure.parts.items[i].home;
    }
    return found;
}

/* Keeps those that take part in dockings, to be checked together. */
static status check_and_keep(audit *work, const vessel_record *stub, bool replans,
                             archive_record *docked, error *err) {
    archived_vessel whole = {.vessel = *stub};
    status result = check_vessel(work, &whole, replans, err);
    work->found->vessels++;
    if (result != STATUS_OK || !has_docked(&whole)) {
        return audit_report(work, result, "vessel", stub->id, err);
    }
    TRY(record_adopt(&ARCHIVED_VESSEL, &whole, work->memory, err));
    TRY(ARENA_GROW(work->memory, docked->vessels, err));
    docked->vessels.items[docked->vessels.count++] = whole;
    return STATUS_OK;
}

/* Checks the batch that follows `*after`, and moves that on, or to null at the end. */
static status check_batch(audit *work, const char **after, bool replans, archive_record *docked,
                          arena *memory, error *err) {
    vessel_list batch;
    TRY(store_list_vessels(work->live->records, *after, AUDIT_BATCH, &batch, memory, err));
    for (size_t i = 0; i < batch.count; i++) {
        TRY(check_and_keep(work, &batch.items[i], replans, docked, err));
        arena_release(&work->scratch);
    }
    if (batch.count < AUDIT_BATCH) {
        *after = NULL;
        return STATUS_OK;
    }
    return ALLOCATED(*after = arena_format(work->memory, "%s", batch.items[batch.count - 1].id),
                     err);
}

status audit_vessels(audit *work, bool replans, error *err) {
    archive_record docked = {0};
    for (const char *after = ""; after;) {
        arena stubs = {0};
        status result = check_batch(work, &after, replans, &docked, &stubs, err);
        arena_release(&stubs);
        TRY(result);
    }
    return audit_report(work, import_check_docking(&docked, err), "dockings", NULL, err);
}
