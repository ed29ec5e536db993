#include "storage/ownership.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "storage/files.h"

static const double RETRY_SECONDS = 0.01;

static status lock_path_of(const char *path, char lock_path[PATH_MAX], error *err) {
    return path_format(lock_path, err, "%s.lock", path);
}

/* A lock on a file that its last owner has since removed keeps nobody out. */
static bool is_still_named(int file, const char *lock_path) {
    struct stat held;
    struct stat named;
    return fstat(file, &held) == 0 && stat(lock_path, &named) == 0 && held.st_ino == named.st_ino;
}

static status announce(int file, const char *lock_path, const char *url, error *err) {
    size_t length = strlen(url);
    if (ftruncate(file, 0) != 0 || pwrite(file, url, length, 0) != (ssize_t)length) {
        return error_from_system(err, "write", lock_path);
    }
    return STATUS_OK;
}

static status try_once(const char *lock_path, const char *url, ownership *lock, error *err) {
    int file = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        return error_from_system(err, "open", lock_path);
    }
    status result = STATUS_OK;
    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        result = errno == EWOULDBLOCK ? STATUS_OK : error_from_system(err, "lock", lock_path);
    } else if (is_still_named(file, lock_path)) {
        result = announce(file, lock_path, url, err);
        *lock = (ownership){result == STATUS_OK, file};
    }
    if (!lock->held) {
        close(file);
    }
    return result;
}

status ownership_take(const char *path, const char *url, double patience, ownership *lock,
                      error *err) {
    char lock_path[PATH_MAX];
    TRY(lock_path_of(path, lock_path, err));
    for (int tries = 0;; tries++) {
        TRY(try_once(lock_path, url, lock, err));
        if (lock->held) {
            return STATUS_OK;
        }
        char owner[OWNER_URL_SIZE];
        ownership_url(path, owner);
        if (owner[0]) {
            return FAIL(err, STATUS_BUSY, "the save is held by the service at %s", owner);
        }
        if (tries * RETRY_SECONDS >= patience) {
            return FAIL(err, STATUS_BUSY, "the save is busy: another command holds it");
        }
        nanosleep(&(struct timespec){.tv_nsec = (long)(RETRY_SECONDS * 1e9)}, NULL);
    }
}

void ownership_url(const char *path, char url[OWNER_URL_SIZE]) {
    char lock_path[PATH_MAX];
    url[0] = '\0';
    int file = lock_path_of(path, lock_path, &(error){0}) == STATUS_OK
                   ? open(lock_path, O_RDONLY | O_CLOEXEC)
                   : -1;
    if (file >= 0) {
        ssize_t length = read(file, url, OWNER_URL_SIZE - 1);
        url[length > 0 ? length : 0] = '\0';
        close(file);
    }
}

void ownership_release(const char *path, ownership *lock) {
    if (!lock->held) {
        return;
    }
    char lock_path[PATH_MAX];
    error ignored;
    if (lock_path_of(path, lock_path, &ignored) == STATUS_OK) {
        announce(lock->file, lock_path, "", &ignored);
        if (access(path, F_OK) != 0) {
            file_remove(lock_path, &ignored);
        }
    }
    close(lock->file);
    *lock = (ownership){0};
}
