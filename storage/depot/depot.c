#include "storage/depot/depot.h"

#include "storage/files.h"

status depot_open(const char *data, double lease_seconds, depot *opened, error *err) {
    bool is_shared = cluster_is_url(data);
    *opened = (depot){.kind = is_shared ? &SHARED_DEPOT : &FILE_DEPOT};
    return is_shared ? cluster_open(data, lease_seconds, &opened->shared, err)
                     : path_format(opened->folder, err, "%s", data);
}

status depot_of_file(const char *path, depot *made, error *err) {
    *made = (depot){.kind = &FILE_DEPOT};
    return path_format(made->file, err, "%s", path);
}

void depot_close(depot *saves) {
    cluster_close(saves->shared);
    saves->shared = NULL;
}

status depot_require(const depot *saves, const char *id, const tenure *owned, error *err) {
    bool found = false;
    TRY(saves->kind->find(saves, id, owned, &found, err));
    return found ? STATUS_OK : FAIL(err, STATUS_NOT_FOUND, "there is no save \"%s\"", id);
}

status tenure_take_file(const char *path, const char *url, double patience, tenure *right,
                        error *err) {
    TRY(path_format(right->path, err, "%s", path));
    return ownership_take(path, url, patience, &right->file, err);
}

status tenure_take_lease(cluster *site, const char *id, const char *purpose, double patience,
                         tenure *right, error *err) {
    TRY(lease_take(site, id, purpose, patience, &right->term, err));
    return tenure_is_held(right)
               ? STATUS_OK
               : FAIL(err, STATUS_BUSY, "the save is busy: another process holds it");
}

void tenure_release(tenure *right) {
    ownership_release(right->path, &right->file);
    lease_give_back(&right->term);
}
