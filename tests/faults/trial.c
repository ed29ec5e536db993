#include "tests/faults/trial.h"

#include <getopt.h>
#include <stdlib.h>

#include "storage/files.h"
#include "tests/faults/disk.h"
#include "tools/cli/arguments.h"

enum { MOST_WORDS = 12 };

/* The four main faults are tried at one point in so many, and their variants at fewer. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { MAIN_ODDS = 8, VARIANT_ODDS = 16 };
#else
enum { MAIN_ODDS = 1, VARIANT_ODDS = 5 };
#endif

typedef struct hearing {
    const trial *own;
    journal first;                       /* Of a run with no fault. */
    size_t initial, begun, acknowledged; /* How many changes it had at each of those moments. */
    buffer before, after, seen;
    random_source chance;
    size_t stages_seen;
    char fault[96];
} hearing;

#define REQUIRE(run, condition)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("after %s, it is not so that %s", (run)->fault, #condition);                  \
        }                                                                                          \
    } while (0)

int trials_tear_down(void **state) {
    disk_watch(NULL);
    return games_tear_down(state);
}

game *trial_game(void **state) {
    game *save = game_empty(state);
    assert_int_equal(mkdir(DISK, 0777), 0);
    save->folder = DISK "/data";
    save->database = DISK "/data/" GAME_ID ".db";
    save->threads = 1;
    game_restart(save);
    return save;
}

/* Not game_request, which would keep thousands of replies. */
static int send_request(const trial *own, const char *method, const char *path, const char *body,
                        buffer *answer) {
    char target[PATH_MAX];
    snprintf(target, sizeof target, "/v1/saves/" GAME_ID "%s", path);
    api_request request = {method, target, body, .body_length = strlen(body)};
    api_reply reply = {0};
    api_handle(own->save->saves, &request, &reply);
    buffer_append_text(answer, buffer_text(&reply.body));
    buffer_release(&reply.body);
    return reply.status;
}

status act_by_request(const trial *own, error *err) {
    buffer answer = {0};
    int code = send_request(own, own->method, own->path, own->body, &answer);
    status failure = code == 507 ? STATUS_NO_ROOM : code == 500 ? STATUS_STORAGE : STATUS_INVALID;
    status result = code < 300 ? STATUS_OK : FAIL(err, failure, "%s", buffer_text(&answer));
    buffer_release(&answer);
    return result;
}

status act_by_command(const trial *own, error *err) {
    invocation call = {.command = own->command};
    char *words[MOST_WORDS] = {(char *)own->command->name};
    int count = 1;
    for (; own->words[count - 1]; count++) { /* Copies, since a command trims them in place. */
        words[count] = arena_format(&call.memory, "%s", own->words[count - 1]);
    }
    optind = 0; /* getopt starts afresh. */
    status result = arguments_read(&call, count, words, err);
    if (result == STATUS_OK) {
        result = own->command->run(&call, err);
    }
    buffer_release(&call.out);
    arena_release(&call.memory);
    return result;
}

void observe_save(const trial *own, buffer *state) {
    int code = send_request(own, "GET", "/export", "", state);
    if (code == 404) {
        buffer_clear(state);
    } else if (code != 200) {
        fail_msg("%s", buffer_text(state));
    }
}

static bool saw(const hearing *run, const buffer *state) {
    return strcmp(buffer_text(&run->seen), buffer_text(state)) == 0;
}

static void look(hearing *run) {
    buffer_clear(&run->seen);
    run->own->observe(run->own, &run->seen);
}

static void act_soundly(const hearing *run) {
    error err = {0};
    if (run->own->act(run->own, &err) != STATUS_OK) {
        fail_msg("after %s: %s", run->fault, err.detail);
    }
}

static void play_prelude(const trial *own) {
    if (own->prelude) {
        own->prelude(own);
    }
}

static void reset(const hearing *run) {
    game_restart(run->own->save);
    journal_rebuild(&run->first, (crash){.count = run->initial});
}

/* Looking opens connections, so the states are taken from a run of their own. */
static void rehearse(hearing *run) {
    const trial *own = run->own;
    game_restart(own->save);
    run->first = journal_begin(DISK);
    run->initial = run->first.changes.count;
    disk_watch(&run->first);
    play_prelude(own);
    run->begun = run->first.changes.count;
    act_soundly(run);
    run->acknowledged = run->first.changes.count;
    game_restart(own->save);
    disk_watch(NULL);
    journal_assert_complete(&run->first);

    reset(run);
    play_prelude(own);
    own->observe(own, &run->before);
    act_soundly(run);
    own->observe(own, &run->after);
    assert_string_not_equal(buffer_text(&run->before), buffer_text(&run->after));
}

/* Judges the state that was just seen, and goes on from it to the state after. */
static void judge_and_finish(hearing *run, bool succeeded) {
    if (saw(run, &run->after)) {
        return;
    }
    REQUIRE(run, !succeeded);
    REQUIRE(run, saw(run, &run->before) || run->own->has_stages);
    run->stages_seen += !saw(run, &run->before);
    act_soundly(run);
    look(run);
    REQUIRE(run, saw(run, &run->after));
}

static void recover(hearing *run, const journal *log, crash event, bool succeeded) {
    game_restart(run->own->save);
    journal_rebuild(log, event);
    look(run);
    if (path_exists(run->own->save->database)) {
        require_sound(run->own->save->database);
    }
    judge_and_finish(run, succeeded);
}

static bool is_tried(hearing *run, bool is_main) {
    int odds = is_main && !run->own->is_sampled ? MAIN_ODDS : VARIANT_ODDS;
    return getenv("VESSELD_EVERY_FAULT") || random_below(&run->chance, odds) == 0;
}

static bool is_among(uint64_t signature, const uint64_t *known, size_t count) {
    while (count > 0 && known[count - 1] != signature) {
        count--;
    }
    return count > 0;
}

/* Goes backwards, so that of crashes that leave the same files the most demanding is tried. */
static size_t crash_everywhere(hearing *run) {
    static const char *const names[] = {"a kill", "a power cut that loses all",
                                        "a power cut that keeps names", "a power cut by chance"};
    LIST_OF(uint64_t) tried = {0};
    for (size_t count = run->first.changes.count; count >= run->begun; count--) {
        for (loss lost = 0; lost < LOSS_COUNT; lost++) {
            crash event = {count, lost, {(uint64_t)random_below(&run->chance, INT_MAX)}};
            uint64_t signature = journal_signature(&run->first, event);
            if (!is_among(signature, tried.items, tried.count) &&
                is_tried(run, lost <= LOSS_ALL || count == run->acknowledged)) {
                assert_int_equal(ARENA_GROW(&run->first.memory, tried, &(error){0}), STATUS_OK);
                tried.items[tried.count++] = signature;
                snprintf(run->fault, sizeof run->fault, "%s at change %zu of %zu", names[lost],
                         count - run->begun, run->acknowledged - run->begun);
                recover(run, &run->first, event, count >= run->acknowledged);
            }
        }
    }
    return tried.count;
}

/* The process that met the error goes on. What it then acknowledges must outlive a power cut. */
static void go_on_after_error(hearing *run, journal *log, ailment kind, status result,
                              const error *err) {
    const trial *own = run->own;
    if (result != STATUS_OK && result != (kind == DISK_FULL ? STATUS_NO_ROOM : STATUS_STORAGE)) {
        fail_msg("%s gave status %d: %s", run->fault, result, err->detail);
    }
    look(run);
    bool is_done = saw(run, &run->after);
    REQUIRE(run, result == STATUS_OK || !is_done || own->may_fail_late);
    judge_and_finish(run, result == STATUS_OK);
    crash event = {.count = log->changes.count, LOSS_BYTES};
    disk_watch(NULL);
    recover(run, log, event, result == STATUS_OK || !is_done);
}

/* Returns whether the operation, or closing the save after it, came to so many calls. */
static bool fail_at(hearing *run, size_t calls, ailment kind) {
    static const char *const names[] = {"a full disk", "one I/O error", "lasting I/O errors"};
    snprintf(run->fault, sizeof run->fault, "%s at call %zu", names[kind], calls);
    reset(run);
    journal log = journal_begin(DISK);
    error err = {0};
    disk_watch(&log);
    play_prelude(run->own);
    disk_fail_after(calls, kind);
    status result = run->own->act(run->own, &err);
    if (!disk_has_failed()) {
        game_restart(run->own->save);
    }
    bool struck = disk_has_failed();
    disk_mend();
    REQUIRE(run, struck || result == STATUS_OK);
    go_on_after_error(run, &log, kind, result, &err);
    journal_release(&log);
    return struck;
}

static size_t fail_everywhere(hearing *run) {
    size_t errors = 0;
    for (ailment kind = 0; kind < AILMENT_COUNT; kind++) {
        bool struck = true;
        for (size_t calls = 0; struck; calls++) {
            if (calls == 0 || is_tried(run, kind != DISK_DEAD)) {
                struck = fail_at(run, calls, kind);
                errors += struck;
            }
        }
    }
    return errors;
}

void trial_run(const trial *own) {
    hearing run = {own, .chance = random_start(__func__), .fault = "no fault"};
    rehearse(&run);
    size_t crashes = crash_everywhere(&run), errors = fail_everywhere(&run);
    print_message("%zu write points, %zu crashes, %zu errors\n",
                  run.first.changes.count - run.begun, crashes, errors);
    assert_true(errors > 0 && own->has_stages == (run.stages_seen > 0));
    journal_release(&run.first);
    buffer_release(&run.before);
    buffer_release(&run.after);
    buffer_release(&run.seen);
}
