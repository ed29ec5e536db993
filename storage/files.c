#include "storage/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "schema/base/text.h"

enum { CHUNK_SIZE = 1 << 15, WALK_DESCRIPTORS = 8 };

/* Two seconds in all. */
enum { LOCK_ATTEMPTS = 200, LOCK_PAUSE_NANOSECONDS = 10 * 1000 * 1000 };

status path_format(char path[PATH_MAX], error *err, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(path, PATH_MAX, pattern, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_MAX) {
        return FAIL(err, STATUS_STORAGE, "the path %.80s... is too long", path);
    }
    return STATUS_OK;
}

static status check_size(const char *path, size_t size, size_t most_bytes, error *err) {
    return size <= most_bytes ? STATUS_OK
                              : FAIL(err, STATUS_TOO_LARGE, "%s is over the limit of %zu MiB", path,
                                     most_bytes >> 20);
}

/* A file that tells its size is refused unread. A pipe, or a file that grows, is counted. */
static status read_all(int file, const char *path, size_t most_bytes, buffer *out, error *err) {
    struct stat facts;
    if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)) {
        TRY(check_size(path, (size_t)facts.st_size, most_bytes, err));
    }
    char chunk[CHUNK_SIZE];
    size_t total = 0;
    for (;;) {
        ssize_t length = read(file, chunk, sizeof chunk);
        if (length == 0) {
            return buffer_check(out, err);
        }
        if (length < 0 && errno == EINTR) {
            continue;
        }
        if (length < 0) {
            return error_from_system(err, "read", path);
        }
        total += (size_t)length;
        TRY(check_size(path, total, most_bytes, err));
        buffer_append(out, chunk, (size_t)length);
    }
}

status file_read(const char *path, size_t most_bytes, buffer *out, error *err) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return error_from_system(err, "open", path);
    }
    status result = read_all(file, path, most_bytes, out, err);
    close(file);
    return result;
}

static status create_one(const char *path, error *err) {
    if (mkdir(path, 0777) == 0) {
        return file_sync_entry(path, err);
    }
    return errno == EEXIST ? STATUS_OK : error_from_system(err, "create the folder", path);
}

status folder_create(const char *path, error *err) {
    char partial[PATH_MAX];
    TRY(path_format(partial, err, "%s/", path));
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        TRY(create_one(partial, err));
        *slash = '/';
    }
    return STATUS_OK;
}

status folder_create_temporary(char path[PATH_MAX], error *err) {
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen && chosen[0] ? chosen : "/tmp";
    char folder[PATH_MAX];
    TRY(path_format(folder, err, "%s/vesseld-XXXXXX", parent));
    return mkdtemp(folder) ? path_format(path, err, "%s", folder)
                           : error_from_system(err, "create a temporary folder in", parent);
}

status file_sync_entry(const char *path, error *err) {
    char copy[PATH_MAX];
    TRY(path_format(copy, err, "%s", path));
    const char *parent = dirname(copy);
    int folder = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return error_from_system(err, "open", parent);
    }
    status result = fsync(folder) == 0 ? STATUS_OK : error_from_system(err, "sync", parent);
    close(folder);
    return result;
}

status file_remove(const char *path, error *err) {
    if (unlink(path) != 0 && errno != ENOENT) {
        return error_from_system(err, "remove", path);
    }
    return STATUS_OK;
}

bool path_exists(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool path_is_folder(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static status write_all(int file, const char *path, const buffer *content, error *err) {
    for (size_t done = 0; done < content->length;) {
        ssize_t length = write(file, content->bytes + done, content->length - done);
        if (length < 0 && errno != EINTR) {
            return error_from_system(err, "write", path);
        }
        done += length > 0 ? (size_t)length : 0;
    }
    return STATUS_OK;
}

status file_create(const char *path, const buffer *content, error *err) {
    TRY(buffer_check(content, err));
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return error_from_system(err, "create", path);
    }
    status result = write_all(file, path, content, err);
    if (close(file) != 0 && result == STATUS_OK) {
        result = error_from_system(err, "write", path);
    }
    return result;
}

bool path_lacks_room(const char *path) {
    char probe[PATH_MAX];
    error err;
    if (path_format(probe, &err, "%s.probe", path) != STATUS_OK) {
        return false;
    }
    status result = file_create(probe, &(buffer){0}, &err);
    if (result == STATUS_OK) {
        unlink(probe);
    }
    return result == STATUS_NO_ROOM;
}

static status take_after(int file, const char *path, const struct stat *like, error *err) {
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, like->st_mtim};
    struct stat own;
    /* Only root may give a file away, and some file systems have neither owners nor modes. */
    bool is_given =
        fchown(file, like->st_uid, like->st_gid) == 0 || fchown(file, (uid_t)-1, like->st_gid) == 0;
    (void)is_given;
    if (fchmod(file, like->st_mode & ALLPERMS) != 0 &&
        (fstat(file, &own) != 0 || own.st_mode != like->st_mode)) {
        return error_from_system(err, "set the mode of", path);
    }
    return futimens(file, times) == 0 || errno == EPERM
               ? STATUS_OK
               : error_from_system(err, "set the time of", path);
}

static status fill(int file, const char *path, const buffer *content, const struct stat *like,
                   error *err) {
    TRY(write_all(file, path, content, err));
    TRY(like ? take_after(file, path, like, err) : STATUS_OK);
    return fsync(file) == 0 ? STATUS_OK : error_from_system(err, "sync", path);
}

status file_stage(const char *path, const buffer *content, const struct stat *like, error *err) {
    TRY(buffer_check(content, err));
    TRY(file_remove(path, err));
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, like ? 0600 : 0666);
    if (file < 0) {
        return error_from_system(err, "create", path);
    }
    status result = fill(file, path, content, like, err);
    if (close(file) != 0 && result == STATUS_OK) {
        result = error_from_system(err, "write", path);
    }
    if (result != STATUS_OK) {
        unlink(path);
    }
    return result;
}

status file_replace(const char *path, const buffer *content, const struct stat *like, error *err) {
    char staged[PATH_MAX];
    TRY(path_format(staged, err, "%s.new", path));
    TRY(file_stage(staged, content, like, err));
    TRY(path_move(staged, path, err));
    return file_sync_entry(path, err);
}

status path_move(const char *from, const char *to, error *err) {
    if (path_exists(from) && rename(from, to) != 0) {
        return error_from_system(err, "move", from);
    }
    return STATUS_OK;
}

static status read_names(DIR *folder, const char *path, text_list *names, arena *memory,
                         error *err) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            return errno == 0 ? STATUS_OK : error_from_system(err, "list", path);
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            const char *name = arena_text(memory, entry->d_name, strlen(entry->d_name));
            TRY(ALLOCATED(name, err));
            TRY(ARENA_GROW(memory, *names, err));
            names->items[names->count++] = name;
        }
    }
}

status folder_list(const char *path, text_list *names, arena *memory, error *err) {
    *names = (text_list){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return errno == ENOENT ? STATUS_OK : error_from_system(err, "list", path);
    }
    status result = read_names(folder, path, names, memory, err);
    closedir(folder);
    if (result == STATUS_OK) {
        text_sort(names->items, names->count);
    }
    return result;
}

static int remove_visited(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

status folder_remove(const char *path, error *err) {
    if (path_exists(path) &&
        nftw(path, remove_visited, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS) != 0) {
        return error_from_system(err, "remove", path);
    }
    return STATUS_OK;
}

static status wait_for_lock(int folder, const char *path, bool exclusive, error *err) {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (flock(folder, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0) {
            return STATUS_OK;
        }
        if (errno != EWOULDBLOCK) {
            return error_from_system(err, "lock", path);
        }
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NANOSECONDS}, NULL);
    }
    return FAIL(err, STATUS_BUSY, "another process is using %s", path);
}

status folder_lock(const char *path, bool exclusive, int *descriptor, error *err) {
    *descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*descriptor < 0) {
        return error_from_system(err, "open the folder", path);
    }
    status result = wait_for_lock(*descriptor, path, exclusive, err);
    if (result != STATUS_OK) {
        close(*descriptor);
        *descriptor = -1;
    }
    return result;
}
