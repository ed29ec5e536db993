/* Each stand-in takes the C library's symbol, which a program's own definition wins even for calls
 * from shared libraries, and does the work through a sibling call such as openat. */
#include "tests/faults/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "storage/files.h"

#define STANDS_FOR(symbol) __asm__(symbol)
#define ALSO_FOR(symbol, same) __asm__(symbol) __attribute__((alias(same)))

int disk_open(const char *path, int flags, ...) STANDS_FOR("open");
int disk_open64(const char *path, int flags, ...) ALSO_FOR("open64", "open");
ssize_t disk_write(int file, const void *bytes, size_t length) STANDS_FOR("write");
ssize_t disk_pwrite(int file, const void *bytes, size_t length, off_t at) STANDS_FOR("pwrite");
ssize_t disk_pwrite64(int file, const void *bytes, size_t length, off_t at)
    ALSO_FOR("pwrite64", "pwrite");
int disk_ftruncate(int file, off_t length) STANDS_FOR("ftruncate");
int disk_ftruncate64(int file, off_t length) ALSO_FOR("ftruncate64", "ftruncate");
int disk_fsync(int file) STANDS_FOR("fsync");
int disk_fdatasync(int file) ALSO_FOR("fdatasync", "fsync");
int disk_syncfs(int file) STANDS_FOR("syncfs");
int disk_mkdir(const char *path, mode_t mode) STANDS_FOR("mkdir");
int disk_rename(const char *from, const char *to) STANDS_FOR("rename");
int disk_unlink(const char *path) STANDS_FOR("unlink");
int disk_rmdir(const char *path) STANDS_FOR("rmdir");
int disk_remove(const char *path) STANDS_FOR("remove");

static _Thread_local struct {
    journal *log;
    size_t calls_left;
    ailment kind;
    bool armed, failed;
} disk;

void disk_watch(journal *log) {
    disk.log = log;
    disk_mend();
}

void disk_fail_after(size_t calls, ailment kind) {
    disk.calls_left = calls;
    disk.kind = kind;
    disk.armed = true;
}

bool disk_has_failed(void) {
    return disk.failed;
}

void disk_mend(void) {
    disk.armed = disk.failed = false;
}

/* Counts a call on `node`, and returns whether it is to fail, with errno set. */
static bool fails(node_id node, bool needs_room) {
    if (node == NO_NODE || !disk.armed || (disk.kind == DISK_FULL && !needs_room)) {
        return false;
    }
    if (disk.calls_left > 0) {
        disk.calls_left--;
        return false;
    }
    disk.failed = true;
    disk.armed = disk.kind != DISK_GLITCH;
    errno = disk.kind == DISK_FULL ? ENOSPC : EIO;
    return true;
}

static node_id node_of(int file) {
    struct stat facts;
    return disk.log && fstat(file, &facts) == 0 && facts.st_nlink > 0
               ? journal_find(disk.log, &facts)
               : NO_NODE;
}

static node_id node_at(const char *path) {
    struct stat facts;
    return disk.log && stat(path, &facts) == 0 ? journal_find(disk.log, &facts) : NO_NODE;
}

static node_id parent_of(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    return node_at(folder);
}

/* A removed file's number may go to one outside the root. */
static void forget(node_id node) {
    if (node != NO_NODE) {
        disk.log->nodes.items[node].st_ino = 0;
    }
}

static int record(int result, change made) {
    if (result == 0 && made.node != NO_NODE) {
        journal_add(disk.log, made);
    }
    return result;
}

int disk_open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    node_id parent = flags & O_CREAT && node_at(path) == NO_NODE ? parent_of(path) : NO_NODE;
    int file = fails(parent, true) ? -1 : openat(AT_FDCWD, path, flags, mode);
    if (file >= 0 && parent != NO_NODE) {
        journal_create(disk.log, parent, path);
    }
    return file;
}

ssize_t disk_pwrite(int file, const void *bytes, size_t length, off_t at) {
    node_id node = node_of(file);
    bool had_room = !disk.failed;
    if (fails(node, true)) {
        length = disk.kind == DISK_FULL && had_room ? length / 2 : 0;
        if (length == 0) {
            return -1;
        }
    }
    ssize_t done = pwritev(file, &(struct iovec){(void *)bytes, length}, 1, at);
    record(done < 0, (change){CHANGE_WRITE, node, .bytes = bytes, (size_t)at, (size_t)done});
    return done;
}

ssize_t disk_write(int file, const void *bytes, size_t length) {
    if (node_of(file) == NO_NODE) {
        return writev(file, &(struct iovec){(void *)bytes, length}, 1);
    }
    ssize_t done = disk_pwrite(file, bytes, length, lseek(file, 0, SEEK_CUR));
    if (done > 0) {
        lseek(file, done, SEEK_CUR);
    }
    return done;
}

int disk_ftruncate(int file, off_t length) {
    node_id node = node_of(file);
    return record(fails(node, false) ? -1 : (int)syscall(SYS_ftruncate, file, length),
                  (change){CHANGE_RESIZE, node, .offset = (size_t)length});
}

int disk_fsync(int file) {
    node_id node = node_of(file);
    return record(fails(node, true) ? -1 : 0, (change){CHANGE_SYNC, .node = node});
}

int disk_syncfs(int file) {
    node_id node = node_of(file);
    if (fails(node, true)) {
        return -1;
    }
    if (node != NO_NODE) {
        journal_add(disk.log, (change){CHANGE_SYNC, .node = NO_NODE});
    }
    return 0;
}

int disk_mkdir(const char *path, mode_t mode) {
    node_id parent = node_at(path) == NO_NODE ? parent_of(path) : NO_NODE;
    int result = fails(parent, true) ? -1 : mkdirat(AT_FDCWD, path, mode);
    if (result == 0 && parent != NO_NODE) {
        journal_create(disk.log, parent, path);
    }
    return result;
}

int disk_rename(const char *from, const char *to) {
    const char *name = basename(to);
    node_id node = node_at(from), replaced = node_at(to);
    change made = {CHANGE_MOVE, node, parent_of(from), parent_of(to), name, .length = strlen(name)};
    int result = fails(node, true) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
    forget(result == 0 ? replaced : NO_NODE);
    return record(result, made);
}

static int remove_entry(const char *path, int flags) {
    change made = {CHANGE_MOVE, node_at(path), parent_of(path), .to = NO_NODE};
    int result = fails(made.node, false) ? -1 : unlinkat(AT_FDCWD, path, flags);
    forget(result == 0 ? made.node : NO_NODE);
    return record(result, made);
}

int disk_unlink(const char *path) {
    return remove_entry(path, 0);
}

int disk_rmdir(const char *path) {
    return remove_entry(path, AT_REMOVEDIR);
}

int disk_remove(const char *path) {
    return remove_entry(path, path_is_folder(path) ? AT_REMOVEDIR : 0);
}
