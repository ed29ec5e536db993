/* The loading of an SPK kernel, and states from each of its segments. */
#include <unistd.h>

#include "storage/spk/kernel.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_STRETCHES = 4, FIRST_SUMMARY = 24, SUMMARY_BYTES = 40, IDS_AT = 16, RECORD = 1024 };

static void ask(kernel_set set, int64_t target, int64_t centre, double time) {
    state_vector state;
    error err = {0};
    double start = 0;
    double end = 0;
    if (kernel_span(set, target, centre, time, &start, &end)) {
        REQUIRE(start <= time && time <= end);
    }
    if (fuzz_accepted(kernel_state(set, target, centre, time, &state, &err), &err)) {
        REQUIRE(isfinite(state.position.x) && isfinite(state.position.y) &&
                isfinite(state.position.z) && isfinite(state.velocity.x) &&
                isfinite(state.velocity.y) && isfinite(state.velocity.z));
    }
}

static void ask_throughout(kernel_set set, int64_t target, int64_t centre) {
    double time = kernel_next_boundary(set, -INFINITY);
    for (int i = 0; i < MOST_STRETCHES && isfinite(time); i++) {
        double next = kernel_next_boundary(set, time);
        REQUIRE(next > time);
        ask(set, target, centre, time);
        ask(set, centre, target, isfinite(next) ? time / 3 + next / 1.5 : time + 1);
        time = next;
    }
}

/* A kernel lists no ids, so they are taken from where its first summaries usually are. */
static void ask_every_segment(const kernel *loaded, const uint8_t *data, size_t size) {
    const kernel_set set = {&loaded, 1};
    bool swapped = memmem(data, RECORD, "BIG-IEEE", strlen("BIG-IEEE")) != NULL;
    size_t end = size < (size_t)2 * RECORD ? size : (size_t)2 * RECORD;
    for (size_t at = RECORD + FIRST_SUMMARY; at + SUMMARY_BYTES <= end; at += SUMMARY_BYTES) {
        uint32_t ids[2];
        memcpy(ids, data + at + IDS_AT, sizeof ids);
        int32_t target = (int32_t)(swapped ? __builtin_bswap32(ids[0]) : ids[0]);
        int32_t centre = (int32_t)(swapped ? __builtin_bswap32(ids[1]) : ids[1]);
        if (target != centre && kernel_has(set, target)) {
            ask_throughout(set, target, centre);
            ask_throughout(set, target, 0);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[FUZZ_PATH_SIZE];
    int file = fuzz_file(data, size, path);
    kernel *loaded = NULL;
    error err = {0};
    if (fuzz_accepted(kernel_load(path, &loaded, &err), &err)) {
        ask_every_segment(loaded, data, size);
    }
    kernel_free(loaded);
    close(file);
    return 0;
}
