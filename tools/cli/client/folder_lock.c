#include "tools/cli/client/folder_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "storage/files.h"

enum { MOST_WAITS = 300, WAIT_MICROSECONDS = 10000 };

status folder_lock_take(folder_lock *lock, const char *path, bool create, error *err) {
    bool missing = create && access(path, F_OK) != 0;
    if (missing) {
        TRY(folder_create(path, err));
    }
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return error_from_system(err, "open", path);
    }
    *lock = (folder_lock){.path = path, .descriptor = descriptor};
    for (int waits = 0; flock(descriptor, LOCK_EX | LOCK_NB) != 0; waits++) {
        if (errno != EWOULDBLOCK) {
            return error_from_system(err, "lock", path);
        }
        if (waits == MOST_WAITS) {
            return FAIL(err, STATUS_BUSY, "%s is in use by another command", path);
        }
        usleep(WAIT_MICROSECONDS);
    }
    lock->created = missing;
    return STATUS_OK;
}

void folder_lock_release(folder_lock *lock) {
    if (lock->created) {
        rmdir(lock->path);
    }
    if (lock->path) {
        close(lock->descriptor);
    }
    *lock = (folder_lock){0};
}
