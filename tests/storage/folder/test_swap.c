/* Stops a write at each of its changes to the disk in turn. This program replaces the C library's
 * functions that make those changes with ones that count down to a fault. The disk is full from
 * then on, so nothing can be tidied up, just as after a crash. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "tests/storage/folder/scratch.h"

enum { NEVER = -1 };

static int steps_left = NEVER;

static bool fails(void) {
    if (steps_left == 0) {
        errno = ENOSPC;
        return true;
    }
    steps_left -= steps_left > 0;
    return false;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
int rename(const char *from, const char *to) {
    return fails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode) {
    return fails() ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int remove(const char *path) {
    return fails() ? -1 : unlinkat(AT_FDCWD, path, path_is_folder(path) ? AT_REMOVEDIR : 0);
}

ssize_t write(int file, const void *bytes, size_t length) {
    return fails() ? -1 : syscall(SYS_write, file, bytes, length);
}

/* No power is cut here, so a sync need only count. */
int syncfs(int file) {
    (void)file;
    return fails() ? -1 : 0;
}

int fsync(int file) {
    return syncfs(file);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static const char *const USER_FILES[] = {
    "save/.git/HEAD",         "save/README.md",        "save/designs/notes.txt",
    "save/vessels/README.md", "save/vessels/ship/log", "save/vessels/gone/log",
};

static void start_from_old(scratch *s) {
    assert_int_equal(folder_remove("save", &s->err), STATUS_OK);
    assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
    assert_int_equal(folder_create("save/.git", &s->err), STATUS_OK);
    for (size_t i = 0; i < COUNT_OF(USER_FILES); i++) {
        put_file(USER_FILES[i], "mine");
    }
}

static void assert_user_files_stand(void) {
    for (size_t i = 0; i < COUNT_OF(USER_FILES); i++) {
        assert_true(path_exists(USER_FILES[i]));
    }
}

/* Returns whether the write was stopped. */
static bool write_new_until(scratch *s, int steps) {
    steps_left = steps;
    status result = folder_write("save", &s->new, &s->err);
    steps_left = NEVER;
    assert_true(result == STATUS_OK || result == STATUS_NO_ROOM);
    return result != STATUS_OK;
}

static void a_read_finds_the_old_save_or_the_new(void **state) {
    scratch *s = *state;
    int olds = 0, news = 0;
    for (bool stopped = true; stopped;) {
        start_from_old(s);
        stopped = write_new_until(s, olds + news);
        if (save_holds(s, &s->new)) {
            news++;
        } else {
            assert_true(stopped && news == 0 && save_holds(s, &s->old));
            olds++;
        }
        assert_user_files_stand();
    }
    assert_true(olds > 1 && news > 1);
}

static void a_write_recovers_and_leaves_no_marker(void **state) {
    scratch *s = *state;
    bool stopped = true;
    for (int steps = 0; stopped; steps++) {
        text_list names;
        start_from_old(s);
        stopped = write_new_until(s, steps);
        write_new_until(s, steps % 7); /* The recovery is itself cut short. */
        assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
        assert_true(save_holds(s, &s->old));
        assert_user_files_stand();
        assert_int_equal(folder_list("save", &names, &s->memory, &s->err), STATUS_OK);
        assert_int_equal(names.count, 7); /* The format's five, .git and README.md. */
    }
}

static void a_stopped_first_write_does_not_bar_the_next(void **state) {
    scratch *s = *state;
    for (int steps = 0; write_new_until(s, steps); steps++) {
        assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
        assert_true(save_holds(s, &s->old));
        assert_int_equal(folder_remove("save", &s->err), STATUS_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_read_finds_the_old_save_or_the_new),
        SCRATCH_TEST(a_write_recovers_and_leaves_no_marker),
        SCRATCH_TEST(a_stopped_first_write_does_not_bar_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
