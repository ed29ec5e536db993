#include "tests/support/confined.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "api/api.h"
#include "api/stream/hub.h"
#include "schema/base/buffer.h"

/* What a service would give each request. */
typedef struct venue {
    host *saves;
    stream_hub *streams;
} venue;

static void append_numbered(buffer *out, const char *text, size_t length, long number) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '#' || text[i] == '@') {
            buffer_append_format(out, "%ld", number + (text[i] == '@'));
        } else {
            buffer_append(out, text[i] == '\'' ? "\"" : text + i, 1);
        }
    }
}

static buffer expand(const char *pattern, long number) {
    buffer out = {0};
    while (pattern && *pattern) {
        size_t plain = strcspn(pattern, "<");
        append_numbered(&out, pattern, plain, number);
        pattern += plain;
        if (*pattern) {
            char *mark = NULL;
            long count = strtol(pattern + 1, &mark, 10);
            size_t length = strcspn(mark + 1, ">");
            for (long i = 0; i < count; i++) {
                buffer_append_text(&out, i > 0 && *mark == '|' ? "," : "");
                append_numbered(&out, mark + 1, length, i);
            }
            pattern = mark + length + 2;
        }
    }
    return out;
}

/* A stream is left open, and so keeps its place. */
static bool goes_as_wanted(venue site, const confined_request *wanted, long number) {
    buffer path = expand(wanted->path, number);
    buffer body = expand(wanted->body, number);
    buffer key = expand(wanted->key, number);
    char *padded = calloc(body.length + wanted->padding + 1, 1);
    if (!padded) {
        abort();
    }
    api_request request = {.method = wanted->method,
                           .target = buffer_text(&path),
                           .body = memcpy(padded, buffer_text(&body), body.length),
                           .body_length = body.length + wanted->padding,
                           .idempotency_key = wanted->key ? buffer_text(&key) : NULL,
                           .streams = site.streams,
                           .remote = true,
                           .prefers_async = wanted->as_job};
    api_reply reply;
    buffer_release(&body);
    api_handle(site.saves, &request, &reply);
    bool met = (wanted->status ? reply.status == wanted->status : reply.status / 100 == 2) &&
               (!wanted->reply || strstr(buffer_text(&reply.body), wanted->reply));
    if (!met) {
        print_error("%s %s gave %d: %.400s\n", wanted->method, request.target, reply.status,
                    buffer_text(&reply.body));
    }
    buffer_release(&reply.body);
    buffer_release(&path);
    buffer_release(&key);
    free(padded);
    return met;
}

static bool renew_allowance(int seconds) {
    struct rlimit cap;
    bool known = getrlimit(RLIMIT_CPU, &cap) == 0;
    cap.rlim_cur = (rlim_t)(clock() / CLOCKS_PER_SEC + 1 + seconds);
    return known && setrlimit(RLIMIT_CPU, &cap) == 0;
}

static bool make_request(venue site, const confined_request *wanted) {
    bool met = true;
    for (long n = 0; met && (n == 0 || n < wanted->times); n++) {
        met = renew_allowance(wanted->spends_all_work ? WORK_SECONDS_CAP : SECONDS_CAP) &&
              goes_as_wanted(site, wanted, n);
    }
    return met;
}

/* Closing a hub would wait for its streams, so what is open ends with the process. */
static void *make_requests(void *given) {
    const confined_case *trial = given;
    const host_def def = {.data = getenv("VESSELD_DATA"), .threads = 1};
    venue site = {0};
    bool met = host_open(&def, &site.saves, &(error){0}) == STATUS_OK &&
               hub_open(site.saves, &site.streams, &(error){0}) == STATUS_OK;
    for (size_t i = 0; met && i < MOST_REQUESTS && trial->requests[i].method; i++) {
        met = make_request(site, &trial->requests[i]);
    }
    if (met && hub_count(site.streams) == 0) {
        hub_close(site.streams);
        host_close(site.saves);
    }
    return met ? given : NULL;
}

static bool run_confined(const confined_case *trial) {
    pthread_attr_t small;
    pthread_t thread;
    void *result = NULL;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on to the next test. */
    if (!SANITIZED) {
        mallopt(M_ARENA_MAX, 1); /* Each thread's own would reserve 64 MiB that it does not use. */
    }
    return (SANITIZED || setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}) == 0) &&
           pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, STACK_CAP) == 0 &&
           pthread_create(&thread, &small, make_requests, (void *)trial) == 0 &&
           pthread_join(thread, &result) == 0 && result;
}

void assert_confined(workspace *space, const confined_case *cases, size_t count) {
    size_t failures = 0;
    for (const confined_case *trial = cases; trial < cases + count; trial++) {
        int how = 0;
        setenv("VESSELD_DATA", data_place(space, trial->name), 1);
        fflush(NULL);
        pid_t child = fork();
        if (child == 0) {
            _exit(run_confined(trial) ? EXIT_SUCCESS : EXIT_FAILURE);
        }
        assert_true(child > 0 && waitpid(child, &how, 0) == child);
        if (how != 0) {
            print_error("%s: %s\n", trial->name,
                        WIFSIGNALED(how) ? strsignal(WTERMSIG(how)) : "not as wanted");
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}
