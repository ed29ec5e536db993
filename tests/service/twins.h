/* Two saves that are told the same, for the tests of the first law. */
#ifndef TESTS_SERVICE_TWINS_H
#define TESTS_SERVICE_TWINS_H

#include "tests/support/game.h"

/* A request may be refused, as when its vessel is gone; it must then be refused alike. Returns the
 * status. */
static inline int tell_twins(game *whole, game *sliced, const char *method, const char *path,
                             const char *body) {
    game_reply want = game_request(whole, method, path, body);
    assert_same_text(game_request(sliced, method, path, body).text, want.text);
    if (want.head.status >= 500 || want.head.status == 400) {
        fail_msg("%s %s %s\ngave %s", method, path, body ? body : "", want.text);
    }
    return want.head.status;
}

/* For a struct that has the two as `whole` and `sliced`. */
#define tell_both(pair, ...) tell_twins((pair)->whole, (pair)->sliced, __VA_ARGS__)

/* For one that has a random `source`. */
#define PICK(pair, choices) (choices)[random_below(&(pair)->source, (int)COUNT_OF(choices))]

#endif
