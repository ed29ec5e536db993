#include "tools/soak/subject.h"

#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "storage/files.h"

enum { MOST_STATM_BYTES = 256 };

static status find_binary(char path[PATH_MAX], error *err) {
    char own[PATH_MAX];
    if (!realpath("/proc/self/exe", own)) {
        return error_from_system(err, "find", "this program");
    }
    return path_format(path, err, "%s/vesseld", dirname(own));
}

static status read_url(int output, subject *service, error *err) {
    char line[2 * SUBJECT_URL_SIZE] = "";
    if (read(output, line, sizeof line - 1) <= 0 ||
        sscanf(line, "listening on %63s", service->url) != 1) {
        return FAIL(err, STATUS_CONFLICT, "the service did not start");
    }
    return STATUS_OK;
}

status subject_start(subject *service, const char *folder, error *err) {
    char binary[PATH_MAX];
    int ends[2];
    TRY(find_binary(binary, err));
    TRY(pipe2(ends, O_CLOEXEC) == 0 ? STATUS_OK : error_from_system(err, "make", "a pipe"));
    pid_t id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDOUT_FILENO);
        execl(binary, binary, "serve", "--listen", "127.0.0.1:0", "--data", folder, "--threads",
              "1", "--log-level", "warn", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    service->id = id > 0 ? id : 0;
    status result = read_url(ends[0], service, err);
    close(ends[0]);
    return result;
}

void subject_kill(subject *service) {
    if (service->id > 0) {
        kill(service->id, SIGKILL);
        waitpid(service->id, NULL, 0);
        service->id = 0;
    }
}

static status read_vitals(pid_t id, vitals *now, buffer *sizes, arena *memory, error *err) {
    char path[PATH_MAX];
    text_list files;
    clockid_t clock = 0;
    struct timespec used;
    TRY(path_format(path, err, "/proc/%d/statm", id));
    TRY(file_read(path, MOST_STATM_BYTES, sizes, err));
    TRY(path_format(path, err, "/proc/%d/fd", id));
    TRY(folder_list(path, &files, memory, err));
    if (clock_getcpuclockid(id, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        return FAIL(err, STATUS_CONFLICT, "the service has ended");
    }
    double pages = strtod(buffer_text(sizes) + strcspn(buffer_text(sizes), " "), NULL);
    *now = (vitals){pages * (double)sysconf(_SC_PAGESIZE), (double)files.count,
                    (double)used.tv_sec + 1e-9 * (double)used.tv_nsec};
    return STATUS_OK;
}

status subject_measure(const subject *service, vitals *now, error *err) {
    buffer sizes = {0};
    arena memory = {0};
    status result = read_vitals(service->id, now, &sizes, &memory, err);
    buffer_release(&sizes);
    arena_release(&memory);
    return result;
}
