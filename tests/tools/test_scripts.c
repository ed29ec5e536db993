/* run.sh and test.sh on machines that are made of stand-ins. The PATH holds nothing else, so no
 * real package manager is ever run. */
#include <string.h>
#include <sys/stat.h>

#include "tests/support/process.h"

/* Makes a program that adds its name and arguments to the file `calls`, and then runs `body`. */
static void stand_in(workspace *space, const char *path, const char *body) {
    workspace_write(
        path, workspace_format(space, "#!/bin/sh\necho \"${0##*/} $*\" >>~/calls\n%s\n", body));
    assert_int_equal(chmod(path, 0700), 0);
}

static void make_machine(workspace *space) {
    shell_exits(space, 0,
                "mkdir -p bin 'my clone/tools' 'my clone/build' && "
                "cp '" SOURCE_DIR "'/tools/*.sh 'my clone/tools' && "
                "for name in bash dirname env getconf readlink; do "
                "ln -s \"$(command -v $name)\" bin; done");
    stand_in(space, "my clone/build/vesseld", "");
    stand_in(space, "bin/cmake", "");
    stand_in(space, "bin/ctest", "");
    stand_in(space, "bin/cc", "exit 1");
}

/* It lacks jansson and cmocka, has another flavour of libcurl, and has no package lists yet. */
static void make_debian(workspace *space, const char *user_id) {
    make_machine(space);
    stand_in(space, "bin/id", workspace_format(space, "echo %s", user_id));
    stand_in(space, "bin/dpkg-query",
             "case $3 in libjansson-dev) echo not-installed;; libcmocka-dev|*openssl*) exit 1;; "
             "*) echo installed;; esac");
    stand_in(space, "bin/apt-get", "case $* in *update) : >~/lists;; *) test -f ~/lists;; esac");
}

static outcome run_script(workspace *space, int code, const char *line) {
    return shell_exits(
        space, code, workspace_format(space, "cd tmp && PATH=~/bin ../'my clone'/tools/%s", line));
}

static void run_installs_what_is_missing_and_serves(void **state) {
    make_debian(*state, "0");
    assert_contains(run_script(*state, 0, "run.sh --data here").errors,
                    "Installing libjansson-dev\n");
    const char *calls = workspace_read(*state, "calls");
    assert_contains(strstr(calls, " update\n"), "--no-install-recommends libjansson-dev\n");
    assert_contains(calls, "-DVESSELD_TESTS=OFF");
    assert_contains(calls, "\nvesseld serve --demo --data here\n");
}

static void test_uses_sudo_and_turns_the_tests_on(void **state) {
    make_debian(*state, "1000");
    assert_contains(run_script(*state, 1, "test.sh").errors,
                    "apt-get install libjansson-dev libcmocka-dev\n");
    stand_in(*state, "bin/sudo", "exec \"$@\"");
    run_script(*state, 0, "test.sh -R orbit");
    const char *calls = workspace_read(*state, "calls");
    assert_contains(calls, "\nsudo env ");
    assert_contains(calls, "-DVESSELD_TESTS=ON");
    assert_contains(strstr(calls, "\nctest "), " -R orbit\n");
}

static void postgresql_is_installed_with_no_cluster(void **state) {
    make_debian(*state, "0");
    stand_in(*state, "bin/dpkg-query", "case $3 in postgresql*) exit 1;; *) echo installed;; esac");
    stand_in(*state, "bin/install", "");
    stand_in(*state, "bin/tee", "read -r line; echo \"$line\" >>~/calls");
    stand_in(*state, "bin/rm", "");
    run_script(*state, 0, "test.sh");
    const char *calls = workspace_read(*state, "calls");
    const char *const steps[] = {"recommends postgresql-common\n", "create_main_cluster = false\n",
                                 "recommends postgresql\n", "\nrm /etc/postgresql-common/"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_contains(calls, steps[i]);
        calls = strstr(calls, steps[i]);
    }
}

static void another_system_is_told_the_packages(void **state) {
    make_machine(*state);
    assert_contains(run_script(*state, 0, "test.sh").errors,
                    " libcurl4-openssl-dev libcmocka-dev libxml2-utils curl locales tzdata\n");
    stand_in(*state, "bin/ctest", "exit 8");
    run_script(*state, 8, "test.sh");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(run_installs_what_is_missing_and_serves),
        workspace_test(test_uses_sudo_and_turns_the_tests_on),
        workspace_test(postgresql_is_installed_with_no_cluster),
        workspace_test(another_system_is_told_the_packages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
