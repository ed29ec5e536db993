#include "tests/support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NAP_MICROSECONDS = 5000, MOST_NAPS = 12000, EXIT_NOT_RUN = 127 };

static const char *stream_path(process child, int stream) {
    return workspace_format(child.space, "%s/.process-%zu-%d", child.space->folder, child.slot,
                            stream);
}

static void become(const char *const *words, const char *const *paths) {
    /* A test that crashes must not leave a service behind. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(open(paths[stream], O_RDWR | O_CLOEXEC), stream);
    }
    execv(words[0], (char *const *)words);
    _exit(EXIT_NOT_RUN);
}

process process_start(workspace *space, const char *const *words, const char *input) {
    process child = {.space = space, .slot = space->children.count};
    const char *paths[STDERR_FILENO + 1];
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        paths[stream] = stream_path(child, stream);
        workspace_write(paths[stream], stream == STDIN_FILENO && input ? input : "");
    }
    error err;
    assert_int_equal(ARENA_GROW(&space->memory, space->children, &err), STATUS_OK);
    child.id = fork();
    if (child.id == 0) {
        become(words, paths);
    }
    assert_true(child.id > 0);
    space->children.items[space->children.count++] = child.id;
    return child;
}

const char *process_output(process child) {
    return workspace_read(child.space, stream_path(child, STDOUT_FILENO));
}

bool process_has_ended(process child) {
    siginfo_t facts = {0};
    assert_int_equal(waitid(P_PID, (id_t)child.id, &facts, WEXITED | WNOHANG | WNOWAIT), 0);
    return facts.si_pid != 0;
}

outcome process_wait(process child) {
    int how = 0;
    assert_int_equal(waitpid(child.id, &how, 0), child.id);
    child.space->children.items[child.slot] = 0;
    outcome result = {.code = WIFEXITED(how) ? WEXITSTATUS(how) : -WTERMSIG(how),
                      .output = process_output(child),
                      .errors = workspace_read(child.space, stream_path(child, STDERR_FILENO))};
    result.json = workspace_parse(child.space, result.output);
    return result;
}

outcome process_end(process child, int signal) {
    assert_int_equal(child.space->children.items[child.slot], child.id);
    assert_int_equal(kill(child.id, signal), 0);
    return process_wait(child);
}

outcome process_expect(workspace *space, const char *const *words, const char *input, int code,
                       const char *file, int line) {
    outcome result = process_wait(process_start(space, words, input));
    if (result.code != code) {
        for (; *words; words++) {
            print_error("%s ", *words);
        }
        print_error("\nexited with %d, not %d: %s\n", result.code, code, result.errors);
        _fail(file, line);
    }
    return result;
}

void process_nap(int *naps) {
    assert_true(++*naps < MOST_NAPS);
    usleep(NAP_MICROSECONDS);
}
