#include "service/career/foresight.h"

#include "service/bodies/kernels.h"
#include "service/career/search.h"
#include "service/world/forecast.h"
#include "service/world/run.h"
#include "service/world/work.h"

enum { MOST_WORK = PREDICTION_WORK_LIMIT / 20 };

/* [s] The copy runs in strides that double from this, so a near event is found cheaply. */
static const double FIRST_STRIDE = 600;

/* [rad] Of mean anomaly: an apsis this near the start of a conic is where it starts. */
static const double APSIS_ROUND_OFF = 1e-9;

typedef struct lookout {
    const alarm_record *alarm;
    const char *holder;
    world *copy;
    size_t events_seen, segments_seen;
    foreseen seen;
    bool ended;
} lookout;

bool foresight_is_awaited(const alarm_record *alarm, const event_record *event) {
    static const event_kind LOGGED_AS[AWAITED_APOAPSIS + 1] = {
        [AWAITED_SOI_CHANGE] = EVENT_SOI_CHANGE,
        [AWAITED_IMPACT] = EVENT_IMPACT,
        [AWAITED_ATMOSPHERE_ENTRY] = EVENT_ATMOSPHERE_ENTRY,
        [AWAITED_RESOURCE_EMPTY] = EVENT_RESOURCE_EMPTY,
        [AWAITED_CREW_SHORT] = EVENT_CREW_SHORT,
    };
    return event->type == LOGGED_AS[alarm->event] &&
           (!alarm->resource || text_equal(alarm->resource, event->resource));
}

/* Counts from the anchor, so the answer is the same from whenever it is asked. */
static double apsis_of_conic(const track *path, bool highest, double after) {
    double epoch = path->orbit.epoch;
    orbital_elements elements = conic_elements_at(&path->orbit, epoch);
    double period = conic_period(&path->orbit), size = fabs(elements.semi_major_axis);
    double motion = sqrt(path->orbit.gm / size) / size;
    if (isinf(period)) {
        double time = epoch - elements.mean_anomaly / motion;
        return !highest && time > after ? time : INFINITY;
    }
    double ahead = remainder((highest ? M_PI : 0) - elements.mean_anomaly, 2 * M_PI);
    double first = fabs(ahead) < APSIS_ROUND_OFF ? epoch : epoch + ahead / motion;
    double turns = floor((after - first) / period);
    double time = first + turns * period;
    time = time > after ? time : first + (turns + 1) * period;
    return time > after ? time : first + (turns + 2) * period;
}

typedef struct apsis_test {
    const track *path;
    bool highest;
} apsis_test;

static bool is_past_apsis(void *context, double time) {
    const apsis_test *test = context;
    state_vector state = track_state(test->path, time);
    double climb = vec3_dot(state.position, state.velocity);
    return test->highest ? climb <= 0 : climb >= 0;
}

static double apsis_of_integral(const track *path, pacer *paces, bool highest, double after,
                                double until) {
    apsis_test test = {path, highest};
    double time = after;
    bool was_past = is_past_apsis(&test, time);
    while (time < until) {
        double end = fmin(pacer_next(paces, time), until);
        bool is_past = is_past_apsis(&test, end);
        if (is_past && !was_past) {
            return search_turn(is_past_apsis, &test, time, end);
        }
        was_past = is_past;
        time = end;
    }
    return INFINITY;
}

/* Searches the part of an anchor that has not been seen, up to `end`. */
static status scan_anchor(lookout *look, const anchor_record *anchor, double end, arena *scratch,
                          error *err) {
    bool highest = look->alarm->event == AWAITED_APOAPSIS;
    double after = fmax(anchor->start, look->seen.reached), time = INFINITY;
    track path;
    pacer paces;
    TRY(track_of(&look->copy->planets, anchor, &path, scratch, err));
    if (anchor->path.type == PATH_CONIC) {
        time = apsis_of_conic(&path, highest, after);
    } else if (anchor->path.type == PATH_INTEGRATED && !footing_is_firm(anchor_footing(anchor))) {
        TRY(pacer_open(&look->copy->planets, anchor, &paces, scratch, err));
        time = apsis_of_integral(&path, &paces, highest, after, end);
    }
    look->seen.expected = time <= end ? time : NAN;
    return STATUS_OK;
}

static status scan_path(lookout *look, double until, arena *scratch, error *err) {
    const journal *log = &look->copy->journal;
    vessel *twin = NULL;
    for (; isnan(look->seen.expected) && look->segments_seen < log->segments.count;
         look->segments_seen++) {
        const closed_segment *closed = &log->segments.items[look->segments_seen];
        if (text_equal(closed->vessel, look->holder)) {
            TRY(scan_anchor(look, &closed->segment.anchor, fmin(closed->segment.end, until),
                            scratch, err));
        }
    }
    TRY(residents_find(look->copy, look->holder, &twin, err));
    return isnan(look->seen.expected) ? scan_anchor(look, &twin->record.anchor, until, scratch, err)
                                      : STATUS_OK;
}

/* A vessel can leave its carrier aboard another, and then has no `undocked` of its own. */
static bool has_left(const lookout *look, const event_record *undocked) {
    const char *own = look->alarm->vessel;
    const vessel *twin = name_map_get(&look->copy->by_id, own);
    bool moved = twin && !text_equal(twin->record.docked_to, look->holder);
    return text_equal(undocked->vessel, own) ||
           (moved && !text_equal(own, look->holder) && text_equal(undocked->other, look->holder));
}

/* Returns the time up to which the copy is still the alarm's vessel. */
static double scan_events(lookout *look) {
    event_list events = look->copy->journal.events;
    while (look->events_seen < events.count) {
        const event_record *event = &events.items[look->events_seen++];
        if (text_equal(event->vessel, look->holder) && foresight_is_awaited(look->alarm, event)) {
            look->seen.expected = event->time;
            return event->time;
        }
        if (text_equal(event->absorbed, look->holder) ||
            (event->type == EVENT_UNDOCKED && has_left(look, event))) {
            look->ended = true;
            return event->time;
        }
    }
    return look->copy->now;
}

/* A prediction that cannot go on is no fault of the save's; what it saw still holds. */
static status stride(lookout *look, double target, error *err) {
    status result = kernels_check_time(&look->copy->planets, target, err);
    if (result == STATUS_OK) {
        result = world_run(look->copy, target, INFINITY, err);
    }
    TRY(result >= STATUS_BUSY ? result : STATUS_OK);
    look->ended = result != STATUS_OK;
    double reached = scan_events(look);
    arena scratch = {0};
    result = look->alarm->event >= AWAITED_PERIAPSIS ? scan_path(look, reached, &scratch, err)
                                                     : STATUS_OK;
    arena_release(&scratch);
    look->seen.reached = reached;
    return result;
}

status foresight_look(world *live, const alarm_record *alarm, const vessel *holder, double until,
                      foreseen *seen, error *err) {
    lookout look = {alarm, holder->id, .seen = {NAN, live->now}};
    status result = forecast_open(live, &holder->record, until, MOST_WORK, &look.copy, err);
    while (result == STATUS_OK && !look.ended && isnan(look.seen.expected) &&
           look.seen.reached < until) {
        double length = fmax(FIRST_STRIDE, look.seen.reached - live->now);
        result = stride(&look, fmin(look.seen.reached + length, until), err);
    }
    live->work_left -= look.copy ? MOST_WORK - look.copy->work_left : 0;
    world_close(look.copy);
    *seen = look.seen;
    return result;
}
