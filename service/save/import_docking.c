#include "service/save/import_docking.h"

#include "schema/base/name_map.h"
#include "schema/base/text.h"
#include "service/motion/track.h"

typedef struct dockings {
    name_map docked;  /* The vessels that say that they are. */
    name_map carried; /* Those of them whose carrier has some of their parts. */
} dockings;

static status check_home(const dockings *known, const char *home, const char *holder, error *err) {
    const vessel_record *docked = name_map_get(&known->docked, home);
    return docked && text_equal(docked->docked_to, holder)
               ? STATUS_OK
               : INVALID(err, "/home/vessel", "no vessel \"%s\" is docked to this one", home);
}

static status check_carrier(dockings *known, const archived_vessel *archived, error *err) {
    const structure_record *structure = &archived->structure;
    const char *id = archived->vessel.id;
    bool has_own = structure->parts.count == 0;
    for (size_t i = 0; i < structure->parts.count; i++) {
        part_home *home = structure->parts.items[i].home;
        has_own |= !home;
        TRY_UNDER(home ? check_home(known, home->vessel, id, err) : STATUS_OK, err, "/parts/%zu",
                  i);
        TRY(home ? name_map_put(&known->carried, home->vessel, home, err) : STATUS_OK);
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        const edge_home *home = structure->graph.edges.items[i].home;
        TRY_UNDER(home ? check_home(known, home->vessel, id, err) : STATUS_OK, err, "/edges/%zu",
                  i);
    }
    return has_own ? STATUS_OK : INVALID(err, "/parts", "needs a part of its own, with no home");
}

static status check_docked(dockings *known, const archived_vessel *archived, error *err) {
    const vessel_record *stub = &archived->vessel;
    if (!stub->docked_to) {
        return STATUS_OK;
    }
    if (!name_map_get(&known->carried, stub->id)) {
        return INVALID(err, "/docked_to", "no vessel \"%s\" has a part whose home is this one",
                       stub->docked_to);
    }
    if (archived->structure.parts.count > 0 || stub->effects.count > 0) {
        return INVALID(err, stub->effects.count > 0 ? "/effects" : "/parts",
                       "a docked vessel has none; they are its carrier's");
    }
    return path_was_never_placed(&stub->anchor.path)
               ? STATUS_OK
               : INVALID(err, "/path", "a docked vessel's must be of the type nowhere");
}

static status note_docked(dockings *known, const archived_vessel *archived, error *err) {
    const vessel_record *stub = &archived->vessel;
    return stub->docked_to ? name_map_put(&known->docked, stub->id, (void *)stub, err) : STATUS_OK;
}

static status check_each(dockings *known, const archive_record *archive,
                         status (*check)(dockings *, const archived_vessel *, error *),
                         error *err) {
    for (size_t i = 0; i < archive->vessels.count; i++) {
        status result = check(known, &archive->vessels.items[i], err);
        if (result != STATUS_OK) {
            error_in(err, "vessel %s", archive->vessels.items[i].vessel.id);
            return result;
        }
    }
    return STATUS_OK;
}

static status check_all(dockings *known, const archive_record *archive, error *err) {
    TRY(check_each(known, archive, note_docked, err));
    TRY(check_each(known, archive, check_carrier, err));
    return check_each(known, archive, check_docked, err);
}

status import_check_docking(const archive_record *archive, error *err) {
    dockings known = {0};
    status result = check_all(&known, archive, err);
    name_map_release(&known.docked);
    name_map_release(&known.carried);
    return result;
}
