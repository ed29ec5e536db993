/* The committed kernels, loaded as they are or as bytes that a test may damage. */
#ifndef TESTS_STORAGE_SPK_KERNELS_H
#define TESTS_STORAGE_SPK_KERNELS_H

#include "storage/files.h"
#include "storage/spk/kernel.h"
#include "tests/support/workspace.h"

#define SPK_DATA(name) (SOURCE_DIR "/tests/data/spk/" name)

static inline kernel *load_kernel(const char *path) {
    kernel *loaded;
    error err;
    if (kernel_load(path, &loaded, &err) != STATUS_OK) {
        fail_msg("%s: %s", path, err.detail);
    }
    return loaded;
}

static inline kernel_set set_of(kernel *const *kernels, size_t count) {
    return (kernel_set){(const kernel *const *)kernels, count};
}

static inline buffer bytes_of(const char *path) {
    buffer bytes = {0};
    error err;
    assert_int_equal(file_read(path, BUFFER_MOST_BYTES, &bytes, &err), STATUS_OK);
    return bytes;
}

static inline state_vector state_of(kernel_set set, int64_t target, int64_t centre, double time) {
    state_vector found;
    error err;
    if (kernel_state(set, target, centre, time, &found, &err) != STATUS_OK) {
        fail_msg("%s", err.detail);
    }
    return found;
}

static inline void assert_no_state(kernel_set set, int64_t target, int64_t centre, double time,
                                   const char *cause) {
    state_vector found;
    error err;
    assert_int_equal(kernel_state(set, target, centre, time, &found, &err), STATUS_INVALID);
    assert_contains(err.detail, cause);
}

#endif
