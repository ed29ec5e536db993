/* Files that are not sound kernels: chosen faults for their messages, and random ones for safety.
 */
#include <float.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/storage/spk/kernels.h"
#include "tests/support/random.h"

/* Byte offsets in patch.bsp, whose one segment has one record. */
enum { SUMMARIES = 1024, SUMMARY = SUMMARIES + 24, RECORD = 3072, TRAILER = RECORD + 40 };

#define PATCH SPK_DATA("patch.bsp")

static void assert_refused(const char *path, const char *cause) {
    kernel *loaded;
    error err;
    assert_int_equal(kernel_load(path, &loaded, &err), STATUS_UNREADABLE);
    assert_null(loaded);
    assert_string_equal(err.source, path);
    assert_contains(err.detail, cause);
}

static const char *changed(size_t offset, const void *bytes, size_t length) {
    buffer file = bytes_of(PATCH);
    memcpy(file.bytes + offset, bytes, length);
    workspace_write_bytes("changed.bsp", file.bytes, file.length);
    buffer_release(&file);
    return "changed.bsp";
}

static const char *with_double(size_t offset, double value) {
    return changed(offset, &value, sizeof value);
}

static const char *with_integer(size_t offset, int32_t value) {
    return changed(offset, &value, sizeof value);
}

static void a_kernel_outlives_its_file(void **state) {
    (void)state;
    kernel *loaded = load_kernel(changed(0, "NAIF/DAF", 8));
    assert_int_equal(truncate("changed.bsp", 0), 0);
    assert_near(state_of(set_of(&loaded, 1), 1, 0, 200).position.x, 5000, 0);
    kernel_free(loaded);
}

static void a_kernel_knows_its_name_and_hash(void **state) {
    (void)state;
    kernel *loaded = load_kernel(SPK_DATA("planets_excerpt.bsp"));
    assert_string_equal(kernel_name(loaded), "planets_excerpt.bsp");
    /* From sha256sum. */
    assert_string_equal(kernel_hash(loaded),
                        "3c3b60da24d7fffe5a6080ee0107b20b04a1ab2be7e56e84ea14586546376a55");
    kernel_free(loaded);
}

static void foreign_files_are_named_for_what_they_are(void **state) {
    (void)state;
    assert_refused(changed(0, "DAF/CK  ", 8), "a CK kernel");
    assert_refused(changed(0, "DAFETF N", 8), "transfer format");
    assert_refused(changed(0, "KPL/LSK\n", 8), "a text kernel");
    assert_refused(changed(0, "<html>", 6), "not a binary SPK kernel");
    assert_refused(changed(88, "VAX-GFLT", 8), "VAX");
    workspace_write("empty.bsp", "");
    assert_refused("empty.bsp", "empty");
    assert_int_equal(mkfifo("pipe.bsp", 0600), 0);
    assert_refused("pipe.bsp", "not a regular file");
    assert_refused(".", "not a regular file");
    kernel *loaded;
    error err;
    assert_int_equal(kernel_load("missing.bsp", &loaded, &err), STATUS_NOT_FOUND);
    assert_contains(err.detail, "missing.bsp");
    assert_int_equal(truncate("empty.bsp", (off_t)4 << 30), 0);
    assert_int_equal(kernel_load("empty.bsp", &loaded, &err), STATUS_TOO_LARGE);
}

static void a_transfer_in_text_mode_is_noticed(void **state) {
    (void)state;
    buffer file = bytes_of(PATCH), sent = {0};
    for (size_t i = 0; i < file.length; i++) {
        buffer_append_text(&sent, file.bytes[i] == '\n' ? "\r" : "");
        buffer_append(&sent, file.bytes + i, 1);
    }
    workspace_write_bytes("sent.bsp", sent.bytes, sent.length);
    assert_refused("sent.bsp", "text mode");
    buffer_release(&file);
    buffer_release(&sent);
}

static void every_cut_that_loses_data_is_refused(void **state) {
    (void)state;
    const char *path = changed(0, "", 0);
    for (off_t length = TRAILER + 31; length >= 8; length--) {
        assert_int_equal(truncate(path, length), 0);
        assert_refused(path, "cut short");
    }
}

static void a_corrupt_structure_is_refused(void **state) {
    (void)state;
    assert_refused(with_integer(8, 3), "header");
    assert_refused(with_integer(76, -1), "list of segments is broken");
    assert_refused(with_integer(80, 3), "does not end where");
    assert_refused(with_double(SUMMARIES, 2), "list of segments is broken");
    assert_refused(with_double(SUMMARIES + 16, 26), "count of segments");
    assert_refused(with_double(SUMMARIES + 16, 0), "no segments");
    assert_refused(with_double(SUMMARY, NAN), "span of time");
    assert_refused(with_integer(SUMMARY + 32, 0), "place in the file");
    assert_refused(with_integer(SUMMARY + 36, INT32_MAX), "cut short");
    assert_refused(with_double(TRAILER + 8, 0), "segment 1 (id 1, type 2)");
    assert_refused(with_double(TRAILER + 24, 2), "segment 1 (id 1, type 2)");
}

static void a_corrupt_record_fails_its_query(void **state) {
    (void)state;
    const struct {
        size_t offset;
        double value;
    } faults[] = {{RECORD, 1e6}, {RECORD + 8, 0}, {RECORD + 16, NAN}, {RECORD + 16, DBL_MAX}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        kernel *loaded = load_kernel(with_double(faults[i].offset, faults[i].value));
        assert_no_state(set_of(&loaded, 1), 1, 0, 200, "record 1 of segment 1 of changed.bsp");
        kernel_free(loaded);
    }
}

/* Blind damage would seldom meet a count or an address, so most is aimed at the header, at the
 * summaries, or at a word that holds a small whole number. */
static size_t pick_word(random_source *source, const buffer *file) {
    int words = (int)(file->length / sizeof(double)), aim = random_below(source, 4);
    int word = random_below(source, aim == 0 ? 256 : words);
    for (; aim > 1 && word + 1 < words; word++) {
        double value;
        memcpy(&value, file->bytes + (size_t)word * sizeof value, sizeof value);
        if (value >= 1 && value < 200 && value == floor(value)) {
            break;
        }
    }
    return (size_t)word * sizeof(double);
}

static void damage(random_source *source, buffer *file) {
    const double extremes[] = {NAN, INFINITY, -1, 0, 0.5, DBL_MAX, DBL_MIN, 0x1p31, 0x1p64};
    char *word = file->bytes + pick_word(source, file);
    double small = random_below(source, 130);
    int32_t integer = random_below(source, 2) ? random_below(source, 25) : INT32_MIN;
    switch (random_below(source, 4)) {
    case 0:
        memcpy(word, &extremes[random_below(source, COUNT_OF(extremes))], sizeof(double));
        break;
    case 1:
        memcpy(word, &small, sizeof small);
        break;
    case 2:
        memcpy(word + (random_below(source, 2) ? sizeof integer : 0), &integer, sizeof integer);
        break;
    default:
        word[random_below(source, sizeof(double))] = (char)random_below(source, 256);
    }
}

/* Returns how many queries gave a state. */
static int query_at_random(random_source *source, kernel_set set) {
    const int64_t ids[] = {-10,  -20,  -22,  -30,  -90, -91, -92, -130,
                           -131, -133, -210, -211, 2,   4,   7};
    int answered = 0;
    for (size_t i = 0; i < 4 * COUNT_OF(ids); i++) {
        int64_t id = ids[i % COUNT_OF(ids)], centre = id < 0 ? 399 : 0;
        double time = (id < 0 ? 8e8 : 0) + random_uniform(source, 0, i % 2 ? 400 : 6000);
        time = i % 3 ? time : kernel_next_boundary(set, time);
        state_vector found;
        error err;
        double start, end;
        bool spanned = kernel_span(set, id, centre, time, &start, &end);
        if (kernel_state(set, id, centre, time, &found, &err) == STATUS_OK) {
            assert_true(vec3_is_finite(found.position) && vec3_is_finite(found.velocity));
            assert_true(spanned && start <= time && time <= end);
            answered++;
        } else {
            assert_int_equal(err.status, STATUS_INVALID);
            assert_true(spanned == (strstr(err.detail, "corrupt") != NULL));
        }
    }
    return answered;
}

static void random_damage_gives_an_error_or_a_finite_state(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    const char *paths[] = {SPK_DATA("types.bsp"), SPK_DATA("types.bsp"),
                           SPK_DATA("types_big_endian.bsp"), SPK_DATA("rules.bsp")};
    int refused = 0, answered = 0;
    for (size_t round = 0; round < 2000; round++) {
        buffer file = bytes_of(paths[round % COUNT_OF(paths)]);
        for (int faults = random_below(&source, 6); faults >= 0; faults--) {
            damage(&source, &file);
        }
        size_t length = round % 7 ? file.length : (size_t)random_below(&source, (int)file.length);
        unlink("damaged.bsp"); /* Some file systems flush a file that is overwritten. */
        workspace_write_bytes("damaged.bsp", file.bytes, length);
        buffer_release(&file);
        kernel *loaded;
        error err;
        if (kernel_load("damaged.bsp", &loaded, &err) == STATUS_OK) {
            answered += query_at_random(&source, set_of(&loaded, 1));
            kernel_free(loaded);
        } else {
            assert_int_equal(err.status, STATUS_UNREADABLE);
            refused++;
        }
    }
    assert_true(refused > 200 && answered > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_kernel_outlives_its_file),
        workspace_test(a_kernel_knows_its_name_and_hash),
        workspace_test(foreign_files_are_named_for_what_they_are),
        workspace_test(a_transfer_in_text_mode_is_noticed),
        workspace_test(every_cut_that_loses_data_is_refused),
        workspace_test(a_corrupt_structure_is_refused),
        workspace_test(a_corrupt_record_fails_its_query),
        workspace_test(random_damage_gives_an_error_or_a_finite_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
