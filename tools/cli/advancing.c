/* A service bounds each request by wall time, so a long advance is sent in legs. A progress bar
 * needs only shorter ones. */
#include "tools/cli/advancing.h"

#include "schema/codec/decode.h"
#include "schema/codec/writer.h"
#include "schema/records/advance.h"
#include "service/world/run.h"
#include "tools/cli/arguments.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/flags.h"
#include "tools/cli/progress.h"

/* [s] Of wall time: a leg while a bar is drawn, and the longest that a service allows. */
static const double SHORT_LEG = 0.25, LONG_LEG = 30;

static status put(json_t *object, const char *key, json_t *value, error *err) {
    return ALLOCATED(json_object_set_new(object, key, value) == 0, err);
}

status advancing_request(invocation *call, json_t **request, error *err) {
    *request = NULL;
    if (!!flag_value(call, "by") + !!flag_value(call, "to") + !!flag_value(call, "catch-up") != 1) {
        return MISUSE(call, err, "advance needs exactly one of --by, --to and --catch-up");
    }
    return flags_tree(call, &ADVANCE_REQUEST, request, err);
}

static bool is_stopped_by(const json_t *reply, const char *cause) {
    return text_equal(member_text(reply, "stopped_by"), cause);
}

static status send_leg(session *save, const json_t *request, json_t **reply, error *err) {
    buffer body = {0};
    writer_tree(&(json_writer){.out = &body}, (json_t *)request);
    status result = session_send(save, "POST", "/advance", &body, err);
    buffer_release(&body);
    TRY(result);
    TRY(client_tree(&save->link, reply, err));
    if (isnan(member_number(*reply, "target"))) {
        return FAIL(err, STATUS_STORAGE, "the reply is not that of an advance");
    }
    return STATUS_OK;
}

static status add_leg(json_t *total, json_t *leg, error *err) {
    json_int_t events = json_integer_value(json_object_get(total, "events")) +
                        json_integer_value(json_object_get(leg, "events"));
    double skipped = member_number(total, "skipped") + member_number(leg, "skipped");
    TRY(put(leg, "events", json_integer(events), err));
    TRY(isnan(skipped) ? STATUS_OK : put(leg, "skipped", json_real(skipped), err));
    TRY(put(leg, "from", json_incref(json_object_get(total, "from")), err));
    return ALLOCATED(json_object_update(total, leg) == 0, err);
}

typedef struct itinerary {
    session *save;
    json_t *request, *total;
    double deadline;   /* By wall_clock. */
    double leg_budget; /* [s] INFINITY leaves it to whoever holds the save. */
    bool spent;        /* A leg has been given all that was left of the user's budget. */
    progress_bar bar;
} itinerary;

static status send_bounded_leg(itinerary *trip, json_t **reply, error *err) {
    const double least = 1e-9;
    double left = fmax(least, trip->deadline - wall_clock());
    double budget = fmin(trip->leg_budget, left);
    trip->spent = left <= fmin(trip->leg_budget, LONG_LEG);
    TRY(isinf(budget) ? STATUS_OK : put(trip->request, "budget", json_real(budget), err));
    return send_leg(trip->save, trip->request, reply, err);
}

/* Later legs name the absolute target, so that no time counts twice. A clock keeps its own count.
 * A leg gains nothing if it cannot look through the whole margin of `stop_before`. */
static status carry_on(itinerary *trip, error *err) {
    double reached = member_number(trip->total, "to");
    json_t *leg = NULL;
    if (!json_object_get(trip->request, "catch_up")) {
        json_object_del(trip->request, "by");
        TRY(put(trip->request, "to", json_incref(json_object_get(trip->total, "target")), err));
    }
    TRY(send_bounded_leg(trip, &leg, err));
    bool stuck = member_number(leg, "to") == reached && is_stopped_by(leg, STOPPED_BY_BUDGET);
    if (stuck && trip->leg_budget >= LONG_LEG && !trip->spent) {
        return FAIL(err, STATUS_TOO_COSTLY,
                    "looking through the margin takes over %g s; give a shorter --margin",
                    LONG_LEG);
    }
    trip->leg_budget *= stuck ? 2 : 1;
    return add_leg(trip->total, leg, err);
}

/* A clock may run faster than its save can be simulated, so the first target is the goal. */
static status travel(itinerary *trip, bool one_leg, error *err) {
    status result = send_bounded_leg(trip, &trip->total, err);
    if (result != STATUS_OK) {
        trip->total = NULL;
        flags_blame(trip->save->call, err);
        return result;
    }
    json_t *total = json_incref(trip->total);
    double from = member_number(total, "from");
    double goal = member_number(total, "target");
    while (result == STATUS_OK && !one_leg && is_stopped_by(total, STOPPED_BY_BUDGET) &&
           member_number(total, "to") < goal && !trip->spent) {
        progress_show(&trip->bar, member_number(total, "to") - from, goal - from);
        result = carry_on(trip, err);
    }
    if (result != STATUS_OK) {
        error_in(err, "after advancing to %s", units_duration(member_number(total, "to")).text);
    }
    return result;
}

status advancing_send(session *save, const json_t *request, json_t **outcome, error *err) {
    advance_request wanted;
    *outcome = NULL;
    TRY(decode_record(&ADVANCE_REQUEST, (json_t *)request, &wanted, &save->call->memory, err));
    itinerary trip = {.save = save,
                      .request = json_deep_copy(request),
                      .deadline = isnan(wanted.budget) ? INFINITY : wall_clock() + wanted.budget,
                      .bar = progress_begin(!save->call->quiet && !wanted.dry_run)};
    TRY(ALLOCATED(trip.request, err));
    trip.leg_budget = trip.bar.shown ? SHORT_LEG : INFINITY;
    save->link.interruptible = true;
    status result = travel(&trip, wanted.dry_run, err);
    save->link.interruptible = false;
    progress_end(&trip.bar);
    json_decref(trip.request);
    if (result != STATUS_OK) {
        json_decref(trip.total);
        return result;
    }
    *outcome = trip.total;
    return STATUS_OK;
}
