/* Loads a kernel, and indexes its segments by target and time. The file is copied into memory and
 * not mapped, since a mapped file that is cut under a running service would kill it. */
#include "storage/spk/kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "storage/hash.h"
#include "storage/spk/daf.h"
#include "storage/spk/lookup.h"

enum { MOST_GIBIBYTES = 4 };

struct kernel {
    char *name;
    char hash[HASH_SIZE];
    double *words;
    size_t size;       /* [bytes] */
    segment *segments; /* By target, then by start. */
    size_t count;
    double *boundaries; /* Every start and end, rising. */
};

static status read_exactly(int file, const char *path, char *bytes, size_t size, error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t got = read(file, bytes + done, size - done);
        if (got == 0) {
            return FAIL(err, STATUS_UNREADABLE, "the kernel was cut short while it was being read");
        }
        if (got < 0 && errno != EINTR) {
            return error_from_system(err, "read", path);
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return STATUS_OK;
}

/* The header is checked first, so that a large file of some other kind is not read. */
static status read_contents(kernel *self, int file, const char *path, error *err) {
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return error_from_system(err, "read", path);
    }
    if (!S_ISREG(facts.st_mode)) {
        return FAIL(err, STATUS_UNREADABLE, "not a binary SPK kernel: it is not a regular file");
    }
    if (facts.st_size >= (int64_t)MOST_GIBIBYTES << 30) {
        return FAIL(err, STATUS_TOO_LARGE, "a kernel must be under %d GiB", MOST_GIBIBYTES);
    }
    self->size = (size_t)facts.st_size;
    char header[DAF_RECORD_BYTES];
    size_t head = self->size < sizeof header ? self->size : sizeof header;
    TRY(read_exactly(file, path, header, head, err));
    TRY(daf_check_header(header, head, err));
    self->words = malloc(self->size);
    TRY(ALLOCATED(self->words, err));
    memcpy(self->words, header, head);
    return read_exactly(file, path, (char *)self->words + head, self->size - head, err);
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static int compare_segments(const void *left, const void *right) {
    const segment *a = left, *b = right;
    if (a->target != b->target) {
        return a->target < b->target ? -1 : 1;
    }
    return compare_times(&a->start, &b->start);
}

static status build_index(kernel *self, error *err) {
    self->boundaries = calloc(2 * self->count, sizeof *self->boundaries);
    TRY(ALLOCATED(self->boundaries, err));
    qsort(self->segments, self->count, sizeof *self->segments, compare_segments);
    for (size_t i = 0; i < self->count; i++) {
        segment *each = &self->segments[i];
        bool follows = i > 0 && each[-1].target == each->target;
        each->reach = follows ? fmax(each[-1].reach, each->end) : each->end;
        each->kernel_name = self->name;
        self->boundaries[2 * i] = each->start;
        self->boundaries[2 * i + 1] = each->end;
    }
    qsort(self->boundaries, 2 * self->count, sizeof *self->boundaries, compare_times);
    return STATUS_OK;
}

static status fill(kernel *self, int file, const char *path, error *err) {
    const char *slash = strrchr(path, '/');
    self->name = strdup(slash ? slash + 1 : path);
    TRY(ALLOCATED(self->name, err));
    TRY(read_contents(self, file, path, err));
    hash_of(self->words, self->size, self->hash);
    TRY(daf_read_segments(self->words, self->size, &self->segments, &self->count, err));
    return build_index(self, err);
}

status kernel_load(const char *path, kernel **loaded, error *err) {
    *loaded = NULL;
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return error_from_system(err, "open", path);
    }
    kernel *self = calloc(1, sizeof *self);
    status result = self ? fill(self, file, path, err) : ALLOCATED(self, err);
    close(file);
    if (result != STATUS_OK) {
        error_in(err, "%s", path);
        kernel_free(self);
        return result;
    }
    *loaded = self;
    return STATUS_OK;
}

void kernel_free(kernel *self) {
    if (self) {
        free(self->name);
        free(self->words);
        free(self->segments);
        free(self->boundaries);
        free(self);
    }
}

const char *kernel_name(const kernel *self) {
    return self->name;
}

const char *kernel_hash(const kernel *self) {
    return self->hash;
}

/* Finds the target's last segment to start by `time`, then looks back while any might reach it. */
static const segment *find_in(const kernel *self, int64_t target, double time) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const segment *each = &self->segments[middle];
        if (each->target < target || (each->target == target && each->start <= time)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const segment *winner = NULL;
    while (low > 0 && self->segments[--low].target == target && self->segments[low].reach >= time) {
        const segment *each = &self->segments[low];
        if (each->end >= time && (!winner || each->number > winner->number)) {
            winner = each;
        }
    }
    return winner;
}

const segment *kernel_find_segment(kernel_set set, int64_t target, double time) {
    const segment *found = NULL;
    for (size_t i = set.count; !found && i-- > 0;) {
        found = find_in(set.items[i], target, time);
    }
    return found;
}

bool kernel_has(kernel_set set, int64_t id) {
    for (size_t i = 0; i < set.count; i++) {
        for (size_t j = 0; j < set.items[i]->count; j++) {
            const segment *each = &set.items[i]->segments[j];
            if (each->target == id || each->centre == id) {
                return true;
            }
        }
    }
    return false;
}

double kernel_next_boundary(kernel_set set, double time) {
    double next = INFINITY;
    for (size_t i = 0; i < set.count && time < INFINITY; i++) {
        const kernel *each = set.items[i];
        size_t passed = times_before(each->boundaries, 2 * each->count, nextafter(time, INFINITY));
        next = passed < 2 * each->count ? fmin(next, each->boundaries[passed]) : next;
    }
    return next;
}

double kernel_previous_boundary(kernel_set set, double time) {
    double previous = -INFINITY;
    for (size_t i = 0; i < set.count; i++) {
        const kernel *each = set.items[i];
        size_t passed = times_before(each->boundaries, 2 * each->count, time);
        previous = passed > 0 ? fmax(previous, each->boundaries[passed - 1]) : previous;
    }
    return previous;
}
