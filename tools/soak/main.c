/* vesseld-soak: a steady mixed load on a real service. It shows whether memory and open files stay
 * flat, and then kills the service and checks that no acknowledged write is lost. */
#include <curl/curl.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

#include "schema/base/duration.h"
#include "service/world/run.h"
#include "storage/files.h"
#include "tools/soak/player.h"
#include "tools/soak/subject.h"

#define USAGE                                                                                      \
    "usage: vesseld-soak [--duration TIME]\n\nLoads the vesseld beside it for that long (10m), "   \
    "in a temporary folder.\n"

enum { SAVES = 3, PLAYERS = 6, SAMPLES = 20, PAUSE_MICROSECONDS = 50000, MEBIBYTE = 1 << 20 };

/* What the last quarter's highest sample may exceed the third's by: caches fill in the first half.
 * Each player may hold a connection, a stream and a reader's files. */
static const double MOST_GROWTH = 0.05, MOST_MORE_FILES = 5 * PLAYERS;
static const double DEFAULT_DURATION = 600;

typedef struct load {
    subject service;
    player players[PLAYERS];
    vitals samples[SAMPLES];
    atomic_bool ending;
} load;

typedef struct worker {
    load *run;
    player *own;
    pthread_t thread;
    error err;
} worker;

static void *work(void *context) {
    worker *hand = context;
    while (!hand->run->ending && player_act(hand->own, &hand->err) == STATUS_OK) {
        usleep(PAUSE_MICROSECONDS);
    }
    hand->run->ending = true;
    return NULL;
}

/* What the service keeps shows in the least memory. The most includes requests in hand, and an
 * export's grows with its save's log. */
static status watch_until(load *run, double end, vitals *kept, double *peak_bytes, error *err) {
    double least = INFINITY;
    do {
        usleep(PAUSE_MICROSECONDS);
        TRY(subject_measure(&run->service, kept, err));
        least = fmin(least, kept->resident_bytes);
        *peak_bytes = fmax(*peak_bytes, kept->resident_bytes);
    } while (wall_clock() < end && !run->ending);
    kept->resident_bytes = least;
    return STATUS_OK;
}

static status watch(load *run, double duration, error *err) {
    double began = wall_clock();
    printf("%8s %10s %10s %12s %16s\n", "seconds", "least MiB", "most MiB", "open files",
           "share of a core");
    for (int i = 0; i < SAMPLES && !run->ending; i++) {
        vitals *now = &run->samples[i];
        double peak_bytes = 0;
        TRY(watch_until(run, began + duration * (i + 1) / SAMPLES, now, &peak_bytes, err));
        double passed = wall_clock() - began;
        printf("%8.0f %10.1f %10.1f %12.0f %16.2f\n", passed, now->resident_bytes / MEBIBYTE,
               peak_bytes / MEBIBYTE, now->open_files, now->processor_seconds / passed);
        fflush(stdout);
    }
    return STATUS_OK;
}

static status play(load *run, double duration, error *err) {
    worker hands[PLAYERS];
    size_t started = 0;
    for (; started < PLAYERS; started++) {
        hands[started] = (worker){run, .own = &run->players[started]};
        if (pthread_create(&hands[started].thread, NULL, work, &hands[started]) != 0) {
            break;
        }
    }
    status result = started == PLAYERS ? watch(run, duration, err)
                                       : FAIL(err, STATUS_BUSY, "no thread can be started");
    run->ending = true;
    for (worker *hand = hands; hand < hands + started; hand++) {
        pthread_join(hand->thread, NULL);
        if (hand->err.status != STATUS_OK) {
            *err = hand->err;
            result = err->status;
        }
    }
    return result;
}

static vitals highest_in_quarter(const load *run, int quarter) {
    vitals most = {0};
    for (int i = quarter * SAMPLES / 4; i < (quarter + 1) * SAMPLES / 4; i++) {
        most.resident_bytes = fmax(most.resident_bytes, run->samples[i].resident_bytes);
        most.open_files = fmax(most.open_files, run->samples[i].open_files);
    }
    return most;
}

static status judge_growth(const load *run, error *err) {
    vitals third = highest_in_quarter(run, 2);
    vitals last = highest_in_quarter(run, 3);
    double growth = last.resident_bytes / third.resident_bytes - 1;
    printf("from the third quarter to the last: memory %+.1f%%, open files %+.0f\n", 100 * growth,
           last.open_files - third.open_files);
    bool flat = growth <= MOST_GROWTH && last.open_files <= third.open_files + MOST_MORE_FILES;
    return flat ? STATUS_OK : FAIL(err, STATUS_CONFLICT, "the service is still growing");
}

static status verify(load *run, const char *folder, error *err) {
    uint64_t requests = 0;
    int writes = 0;
    subject_kill(&run->service);
    TRY(subject_start(&run->service, folder, err));
    for (player *own = run->players; own < run->players + PLAYERS; own++) {
        requests += own->line.requests;
        writes += own->writes;
        caller_close(&own->line);
        TRY(player_verify(own, run->players, PLAYERS, err));
    }
    printf("%" PRIu64 " requests, %d acknowledged writes; after a kill, none is lost or doubled\n",
           requests, writes);
    return STATUS_OK;
}

static status soak(load *run, const char *folder, double duration, error *err) {
    TRY(subject_start(&run->service, folder, err));
    for (int i = 0; i < PLAYERS; i++) {
        player *own = &run->players[i];
        *own = (player){{.url = run->service.url}, i, i % SAVES, .seed = (unsigned)i + 1};
        TRY(i < SAVES ? player_found(own, err) : STATUS_OK);
        TRY(player_join(own, err));
    }
    TRY(play(run, duration, err));
    TRY(verify(run, folder, err));
    return judge_growth(run, err);
}

static status soak_in_scratch(double duration, error *err) {
    char folder[PATH_MAX];
    load run = {0};
    const char *temporary = getenv("TMPDIR");
    TRY(path_format(folder, err, "%s/vesseld-soak-XXXXXX", temporary ? temporary : "/tmp"));
    TRY(mkdtemp(folder) ? STATUS_OK : error_from_system(err, "create", folder));
    status result = soak(&run, folder, duration, err);
    subject_kill(&run.service);
    for (size_t i = 0; i < PLAYERS; i++) {
        caller_close(&run.players[i].line);
    }
    folder_remove(folder, &(error){0});
    return result;
}

int main(int argc, char **argv) {
    double duration = DEFAULT_DURATION;
    char text[ERROR_TEXT_SIZE];
    error err = {0};
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(USAGE, stdout);
        return EXIT_SUCCESS;
    }
    if (argc > 1 && (argc != 3 || strcmp(argv[1], "--duration") != 0 ||
                     duration_parse(argv[2], &duration, &err) != STATUS_OK || duration <= 0)) {
        fputs(USAGE, stderr);
        return EX_USAGE;
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);
    status result = soak_in_scratch(duration, &err);
    curl_global_cleanup();
    if (result != STATUS_OK) {
        fprintf(stderr, "vesseld-soak: %s\n", error_describe(&err, text));
    }
    return result == STATUS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
