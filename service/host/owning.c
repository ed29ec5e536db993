/* Taking a save. A file stays its owner's until that closes it. A shared save is leased for one
 * turn at writing, and what its writer remembers holds for the next if nobody has committed
 * meanwhile. */
#include "service/host/open_save.h"
#include "storage/sql/postgres/parking.h"

status open_save_find(const host *saves, const open_save *save, bool *exists, error *err) {
    return saves->kept.kind->find(&saves->kept, save->id, &save->lock, exists, err);
}

status open_save_own(const host *saves, open_save *save, double patience, error *err) {
    if (tenure_is_held(&save->lock)) {
        return STATUS_OK;
    }
    TRY(saves->kept.kind->own(&saves->kept, save->id, saves->url, patience, &save->lock, err));
    if (host_owns_by_turns(saves) && !save->lock.term.unbroken) {
        session_close(save->writer);
        save->writer = NULL;
    }
    return STATUS_OK;
}

/* Owning a file that is not there would leave its lock behind. */
status open_save_own_existing(const host *saves, open_save *save, double patience, error *err) {
    if (atomic_load(&save->owned)) {
        return STATUS_OK;
    }
    TRY(host_owns_by_turns(saves) ? STATUS_OK : depot_require(&saves->kept, save->id, NULL, err));
    TRY(open_save_own(saves, save, patience, err));
    TRY(depot_require(&saves->kept, save->id, &save->lock, err));
    atomic_store(&save->owned, true);
    return STATUS_OK;
}

status open_save_ready(const host *saves, open_save *save, double patience, error *err) {
    TRY(open_save_own_existing(saves, save, patience, err));
    return save->writer ? STATUS_OK : session_open(saves, save, SQL_WRITE, &save->writer, err);
}

void open_save_end_turn(const host *saves, open_save *save) {
    if (host_owns_by_turns(saves)) {
        atomic_store(&save->owned, false);
        tenure_release(&save->lock);
    }
    turnstile_leave(&save->writing);
}

status host_claim(host *saves, const char *id, const char *purpose, tenure *claimed, error *err) {
    TRY(host_check_id(id, err));
    return saves->kept.kind->claim(&saves->kept, id, purpose, claimed, err);
}

status host_parking(host *saves, const char *id, const char **cause, arena *memory, error *err) {
    *cause = NULL;
    return host_is_shared(saves) ? parking_cause(saves->kept.shared, id, cause, memory, err)
                                 : STATUS_OK;
}

void host_owner(host *saves, const char *id, char url[OWNER_URL_SIZE]) {
    char path[PATH_MAX];
    url[0] = '\0';
    if (text_is_id(id) && depot_path(&saves->kept, id, path, &(error){0}) == STATUS_OK) {
        ownership_url(path, url);
    }
}
