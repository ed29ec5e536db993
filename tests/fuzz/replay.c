/* Stands in for libFuzzer: runs a target on each file of a folder. */
#include <stdio.h>
#include <stdlib.h>

#include "storage/files.h"
#include "tests/fuzz/fuzz.h"

/* The mutators are linked, so that they are compiled and linted, but nothing calls them. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) {
    size_t kept = size < most ? size : most;
    memset(data + kept, 0, most - kept);
    return kept;
}

static void replay(const char *folder, const char *name) {
    char path[PATH_MAX];
    buffer input = {0};
    error err = {0};
    fprintf(stderr, "%s\n", name);
    REQUIRE_OK(path_format(path, &err, "%s/%s", folder, name), &err);
    REQUIRE_OK(file_read(path, BUFFER_MOST_BYTES, &input, &err), &err);
    /* A block of the exact size lets a sanitizer see a read past the end. */
    uint8_t *exact = malloc(input.length > 0 ? input.length : 1);
    REQUIRE(exact);
    LLVMFuzzerTestOneInput(memcpy(exact, buffer_text(&input), input.length), input.length);
    free(exact);
    buffer_release(&input);
}

int main(int argc, char **argv) {
    arena memory = {0};
    text_list names;
    error err = {0};
    REQUIRE(argc == 2);
    REQUIRE_OK(folder_list(argv[1], &names, &memory, &err), &err);
    REQUIRE(names.count > 0);
    for (size_t i = 0; i < names.count; i++) {
        replay(argv[1], names.items[i]);
    }
    arena_release(&memory);
    return EXIT_SUCCESS;
}
