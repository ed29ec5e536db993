#include "storage/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 15 };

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

static status read_all(int file, const char *path, size_t most_bytes, buffer *out, error *err) {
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
        if (total > most_bytes) {
            return FAIL(err, STATUS_TOO_LARGE, "%s is over the limit of %zu MiB", path,
                        most_bytes >> 20);
        }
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
