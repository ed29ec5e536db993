/* Requests made in a child process, as from the network, on a small stack and under caps on memory
 * and processor time. Going past any of those kills the child, and so fails the test.
 *
 * A body is a pattern as in json.h. In it, <3|x> stands for x,x,x and <3:x> for xxx. In each x, and
 * in the path and body of a request that is repeated, # counts from 0 and @ from 1. */
#ifndef TESTS_SERVICE_CONFINED_H
#define TESTS_SERVICE_CONFINED_H

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "api/api.h"
#include "tests/support/database.h"
#include "tests/support/fixtures.h"
#include "tests/support/workspace.h"

/* A sanitizer maps terabytes, has larger frames, and is many times slower. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MEMORY_CAP RLIM_INFINITY
enum { STACK_CAP = 1 << 20, SECONDS_CAP = 120 };
#else
#define MEMORY_CAP ((rlim_t)512 << 20)
enum { STACK_CAP = 128 << 10, SECONDS_CAP = 3 };
#endif

#define SAVE "/v1/saves/s"

enum { MOST_REQUESTS = 10 };

typedef struct confined_request {
    const char *method, *path, *body;
    const char *reply; /* Part of it, or null. */
    int status;        /* 0 for any success. */
    int times;         /* 0 for once. */
    size_t padding;    /* Zero bytes after the body. */
} confined_request;

typedef struct confined_case {
    const char *name;
    confined_request requests[MOST_REQUESTS]; /* Up to one with no method. */
} confined_case;

static inline void append_numbered(buffer *out, const char *text, size_t length, long number) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '#' || text[i] == '@') {
            buffer_append_format(out, "%ld", number + (text[i] == '@'));
        } else {
            buffer_append(out, text[i] == '\'' ? "\"" : text + i, 1);
        }
    }
}

static inline buffer expand(const char *pattern, long number) {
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

static inline bool goes_as_wanted(host *saves, const confined_request *wanted, long number) {
    buffer path = expand(wanted->path, number);
    buffer body = expand(wanted->body, number);
    char *padded = calloc(body.length + wanted->padding + 1, 1);
    if (!padded) {
        abort();
    }
    api_request request = {.method = wanted->method,
                           .target = buffer_text(&path),
                           .body = memcpy(padded, buffer_text(&body), body.length),
                           .body_length = body.length + wanted->padding,
                           .remote = true};
    api_reply reply;
    buffer_release(&body);
    api_handle(saves, &request, &reply);
    bool met = (wanted->status ? reply.status == wanted->status : reply.status / 100 == 2) &&
               (!wanted->reply || strstr(buffer_text(&reply.body), wanted->reply));
    if (!met) {
        print_error("%s %s gave %d: %.400s\n", wanted->method, request.target, reply.status,
                    buffer_text(&reply.body));
    }
    buffer_release(&reply.body);
    buffer_release(&path);
    free(padded);
    return met;
}

/* Each request has the allowance of time anew. */
static inline bool renew_allowance(void) {
    struct rlimit cap;
    bool known = getrlimit(RLIMIT_CPU, &cap) == 0;
    cap.rlim_cur = (rlim_t)(clock() / CLOCKS_PER_SEC) + 1 + SECONDS_CAP;
    return known && setrlimit(RLIMIT_CPU, &cap) == 0;
}

static inline void *make_requests(void *given) {
    const confined_case *trial = given;
    host *saves = NULL;
    bool met = host_open(&(host_def){.data = getenv("VESSELD_DATA"), .threads = 1}, &saves,
                         &(error){0}) == STATUS_OK;
    for (size_t i = 0; met && i < MOST_REQUESTS && trial->requests[i].method; i++) {
        met = renew_allowance();
        for (long n = 0; met && (n == 0 || n < trial->requests[i].times); n++) {
            met = goes_as_wanted(saves, &trial->requests[i], n);
        }
    }
    host_close(saves);
    return met ? given : NULL;
}

static inline bool run_confined(const confined_case *trial) {
    pthread_attr_t small;
    pthread_t thread;
    void *result = NULL;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on to the next test. */
    return (MEMORY_CAP == RLIM_INFINITY ||
            setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}) == 0) &&
           pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, STACK_CAP) == 0 &&
           pthread_create(&thread, &small, make_requests, (void *)trial) == 0 &&
           pthread_join(thread, &result) == 0 && result;
}

/* Runs every case in a place of its own, and then fails if any did. */
static inline void assert_confined(workspace *space, const confined_case *cases, size_t count) {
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

/* The words that cases are written in. */
#define SEND(verb, route, text) .method = (verb), .path = (route), .body = (text)
#define NEW_SAVE(members)                                                                          \
    { SEND("POST", "/v1/saves", "{'id': 's', " members "}") }
#define IN_VOID NEW_SAVE("'system': 'void'")
#define AT_ORIGIN "'state': {'body': 'Void', 'position': [0, 0, 0], 'velocity': [0, 0, 0]}"

#endif
