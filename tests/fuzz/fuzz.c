#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "storage/files.h"

void fuzz_fail(const char *file, int line, const char *cause) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, cause);
    abort();
}

bool fuzz_accepted(status result, const error *err) {
    if (result == STATUS_OK) {
        return true;
    }
    REQUIRE(err->status == result && err->detail[0]);
    REQUIRE(result != STATUS_NO_MEMORY && result != STATUS_STORAGE);
    return false;
}

void fuzz_round_trip(const value_type *type, const void *record) {
    arena memory = {0};
    buffer first = {0};
    buffer second = {0};
    error err = {0};
    void *copy = arena_allocate(&memory, 1, type->size);
    REQUIRE(copy);
    REQUIRE_OK(encode_document(&first, type, record, false, &err), &err);
    REQUIRE_OK(decode_document(type, first.bytes, first.length, copy, &memory, &err), &err);
    REQUIRE_OK(encode_document(&second, type, copy, false, &err), &err);
    if (strcmp(buffer_text(&first), buffer_text(&second)) != 0) {
        fprintf(stderr, "%s%s", buffer_text(&first), buffer_text(&second));
        fuzz_fail(__FILE__, __LINE__, "the record changed when it was read back");
    }
    buffer_release(&first);
    buffer_release(&second);
    arena_release(&memory);
}

char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    return text;
}

int fuzz_file(const uint8_t *data, size_t size, char path[FUZZ_PATH_SIZE]) {
    int file = memfd_create("input", MFD_CLOEXEC);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    snprintf(path, FUZZ_PATH_SIZE, "/dev/fd/%d", file);
    return file;
}

static char folder[PATH_MAX];

static void remove_folder(void) {
    folder_remove(folder, &(error){0});
}

const char *fuzz_folder(void) {
    error err = {0};
    if (!folder[0]) {
        REQUIRE_OK(folder_create_temporary(folder, &err), &err);
        REQUIRE(atexit(remove_folder) == 0);
    }
    return folder;
}

size_t fuzz_pick(unsigned *seed, size_t count) {
    return (size_t)rand_r(seed) % count;
}

double fuzz_awkward_number(unsigned *seed) {
    static const double sizes[] = {0,    5e-324, 1e-300, 1e-160, 1e-40, 1e-15, 1e-6,   0.5,
                                   1,    2,      3,      90,     256,   1e6,   1e9,    4294967296,
                                   1e13, 1e15,   1e20,   1e39,   1e40,  1e160, 1.7e308};
    double size = sizes[fuzz_pick(seed, COUNT_OF(sizes))];
    return fuzz_pick(seed, 4) == 0 ? -size : size;
}
