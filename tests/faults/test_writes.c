/* Writes to a save's database, under every fault of the disk. */
#include "service/host/journey.h"
#include "tests/faults/fleet.h"

/* The clock by which the host sets the end of a slice is wrapped at link time. Set back by a slice,
 * it ends each at the first chance, so that a short advance commits many times. */
double __real_wall_clock(void);
double __wrap_wall_clock(void);
double __wrap_wall_clock(void) {
    return __real_wall_clock() - ADVANCE_SLICE;
}

/* It leaves the vessels in memory, and a commit that is only in the log. */
static void take_a_step(const trial *own) {
    game_advance(own->save, 0.04);
}

static trial posting(game *save, const char *path, const char *body) {
    return (trial){save,
                   take_a_step,
                   act_by_request,
                   observe_save,
                   "POST",
                   path,
                   .body = json_text(save->space, "%s", body)};
}

#define LAUNCH "{'id': 'c', 'design': " LOPSIDED ", 'near': {'vessel': 'a', 'offset': [90, 0, 0]}}"

static void a_launch(void **state) {
    trial launch = posting(with_fleet(trial_game(state)), "/vessels", LAUNCH);
    trial_run(&launch);
}

static void a_launch_that_opens_the_save(void **state) {
    trial launch = posting(with_fleet(trial_game(state)), "/vessels", LAUNCH);
    launch.prelude = NULL;
    trial_run(&launch);
}

static void a_split(void **state) {
    trial split = posting(with_fleet(trial_game(state)), "/vessels/a/commands",
                          "{'type': 'decouple', 'edge': 'bolt'}");
    trial_run(&split);
}

static void a_docking(void **state) {
    trial docking = posting(with_fleet(trial_game(state)), "/vessels/a/commands",
                            "{'type': 'dock', 'target': 'b'}");
    trial_run(&docking);
}

static void an_advance_in_slices(void **state) {
    game *save = with_fleet(trial_game(state));
    game_send(save, 200, "PATCH", "", "{'settings': {'sleep': false}}");
    game_send(save, 201, "POST", "/vessels/a/commands",
              "{'type': 'decouple', 'edge': 'bolt', 'at': 2}");
    trial advance = posting(save, "/advance", "{'to': 8.01}");
    advance.has_stages = true;
    trial_run(&advance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_launch),  trial_test(a_launch_that_opens_the_save), trial_test(a_split),
        trial_test(a_docking), trial_test(an_advance_in_slices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
