/* The pieces of a delivery: the signature, the back-off and the time-out. */
#include <string.h>

#include "api/webhooks/courier.h"
#include "api/webhooks/sender.h"
#include "api/webhooks/signing.h"
#include "tests/support/wire.h"

static status read_secret(workspace *space, const char *text, webhook_secret *secret) {
    return signing_read_secret(text, strlen(text), secret, &space->memory, &(error){0});
}

/* The test vector that is published with the Standard Webhooks libraries. */
static void the_signature_is_the_published_one(void **state) {
    webhook_secret secret;
    char signature[SIGNATURE_SIZE];
    assert_int_equal(read_secret(*state, "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw\r\n", &secret),
                     STATUS_OK);
    signing_sign(secret, "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", "{\"test\": 2432232314}",
                 signature);
    assert_string_equal(signature, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
}

/* Saves store it, so it must not change. "abc" is the first example of FIPS 180. */
static void a_key_is_half_a_sha256(void **state) {
    (void)state;
    char digest[WEBHOOK_KEY_SIZE];
    signing_digest("abc", digest);
    assert_string_equal(digest, "ba7816bf8f01cfea414140de5dae2223");
}

static void an_empty_or_broken_secret_is_refused(void **state) {
    static const char *const texts[] = {"", " \n", "whsec_", "whsec_A", "whsec_AA*A"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(read_secret(*state, texts[i], &(webhook_secret){0}), STATUS_INVALID);
    }
}

static void the_delay_doubles_up_to_ten_minutes(void **state) {
    (void)state;
    static const int64_t failures[] = {1, 2, 3, 11, 12, INT64_MAX};
    static const double delays[] = {0.5, 1, 2, 512, 600, 600};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        assert_near(courier_delay(&SERVICE_MANNER, failures[i]), delays[i], 0);
    }
}

static void a_receiver_that_never_answers_is_given_up(void **state) {
    receiver mock = receiver_make(*state);
    receiver_listen(mock);
    webhook hook;
    sender *line = NULL;
    error err;
    event_record event = event_of(EVENT_ALARM, NULL, 0);
    assert_int_equal(webhook_from_url(mock.url, &hook, &err), STATUS_OK);
    assert_int_equal(sender_open(&hook, (webhook_secret){0}, &line, &err), STATUS_OK);
    assert_int_not_equal(sender_post(line, "s", &event, 0.05, &err), STATUS_OK);
    assert_string_equal(err.detail, "Timeout was reached");
    sender_cancel(line);
    assert_int_not_equal(sender_post(line, "s", &event, 1e6, &err), STATUS_OK);
    sender_close(line);
}

/* A save that is refused for its first looks, and then owes nothing. */
typedef struct held_save {
    status refusal;
    int looks;
} held_save;

enum { REFUSED_LOOKS = 10 };

static int warnings;

static void count_warning(const char *text) {
    (void)text;
    warnings++;
}

static status look_at_held(void *context, const char *id, const char *key, bool *owes,
                           tenure *right, error *err) {
    held_save *save = context;
    (void)key, (void)right;
    *owes = false;
    return ++save->looks > REFUSED_LOOKS ? STATUS_OK : FAIL(err, save->refusal, "%s is held", id);
}

static int looks_until_done(workspace *space, status refusal) {
    webhook hook;
    webhook_set hooks = {.items = &hook, .count = 1, .warn = count_warning};
    held_save save = {.refusal = refusal};
    courier_manner manner = COMMAND_MANNER;
    courier *post = NULL;
    error err;
    manner.first_delay = 1e-3;
    manner.lifetime = 600;
    warnings = 0;
    assert_int_equal(webhook_from_url(receiver_make(space).url, &hook, &err), STATUS_OK);
    assert_int_equal(courier_start(&hooks, (mailbox){.look = look_at_held, .context = &save},
                                   manner, &post, &err),
                     STATUS_OK);
    courier_notice(post, "s");
    courier_finish(post);
    return save.looks;
}

static void waiting_for_another_sender_is_no_failed_attempt(void **state) {
    assert_int_equal(looks_until_done(*state, STATUS_BUSY), REFUSED_LOOKS + 1);
    assert_int_equal(warnings, 0);
    assert_int_equal(looks_until_done(*state, STATUS_CONFLICT), 4);
    assert_int_equal(warnings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_signature_is_the_published_one),
        cmocka_unit_test(a_key_is_half_a_sha256),
        workspace_test(an_empty_or_broken_secret_is_refused),
        cmocka_unit_test(the_delay_doubles_up_to_ten_minutes),
        workspace_test(a_receiver_that_never_answers_is_given_up),
        workspace_test(waiting_for_another_sender_is_no_failed_attempt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
