#include "service/host/advance.h"

#include "schema/base/number.h"
#include "schema/records/limits.h"
#include "service/host/clock.h"
#include "service/host/journey.h"
#include "service/host/open_save.h"
#include "service/save/settings.h"

/* [ns] How often one that waits for its turn sees whether it should give up. */
enum { TURN_POLL = 50 * 1000 * 1000, NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000 };

static status choose_target(const world *live, const advance_request *request, double *target,
                            error *err) {
    double now = world_timeline(live).now;
    bool relative = !isnan(request->by);
    moment until = relative ? (moment){request->by, MOMENT_FROM_NOW} : request->to;
    TRY_UNDER(world_resolve_time(live, until, target, err), err, relative ? "/by" : "/to");
    if (world_stopping_time(live, *target) < now) {
        return INVALID(err, "/to", "%s s is before the save's time of %s s; time never goes back",
                       number_format(*target).text, number_format(now).text);
    }
    return STATUS_OK;
}

static status begin_catch_up(world *live, journey *trip, error *err) {
    clock_record *clock = settings_clock(live);
    advance_reply *reply = trip->reply;
    double calendar = host_calendar(trip->saves);
    if (trip->controls.follows) {
        clock->last_from = NAN;
    } else if (clock->running && clock->owed == 0 && !clock_is_followed(clock, calendar)) {
        clock->last_from = reply->from;
    }
    reply->skipped = clock_count(clock, calendar);
    reply->calendar_behind =
        clock->counted_until > calendar ? clock->counted_until - calendar : NAN;
    trip->owed = clock->owed;
    trip->stop_on |= event_set_of(clock->stops.stop_on);
    trip->stop_before |= event_set_of(clock->stops.stop_before);
    trip->margin = isnan(trip->request->stops.margin) ? clock->stops.margin : trip->margin;
    moment until = {fmin(reply->from + (clock->running ? clock->owed : 0), TIME_LIMIT),
                    MOMENT_FROM_EPOCH};
    return world_resolve_time(live, until, &reply->target, err);
}

/* What the clock has counted since the first attempt stays owed. */
static status resume(world *live, journey *trip, advance_reply earlier, error *err) {
    advance_reply *reply = trip->reply;
    TRY(trip->request->catch_up ? begin_catch_up(live, trip, err) : STATUS_OK);
    reply->from = earlier.from;
    reply->target = earlier.target;
    reply->skipped += earlier.skipped;
    trip->owed = fmax(0, reply->target - reply->to);
    return STATUS_OK;
}

static status begin(world *live, journey *trip, error *err) {
    const stop_rules *stops = &trip->request->stops;
    advance_reply *reply = trip->reply;
    bool resumes = false;
    TRY(journey_recall(trip, live, &resumes, err));
    if (trip->settled) {
        return STATUS_OK;
    }
    advance_reply earlier = *reply;
    TRY(world_check_ready(live, err));
    trip->stop_on = event_set_of(stops->stop_on);
    trip->stop_before = event_set_of(stops->stop_before);
    trip->margin = isnan(stops->margin) ? DEFAULT_MARGIN : stops->margin;
    reply->from = reply->to = world_timeline(live).now;
    TRY(timeline_date(world_timeline(live), reply->to, &reply->utc, trip->memory, err));
    if (resumes) {
        return resume(live, trip, earlier, err);
    }
    return trip->request->catch_up ? begin_catch_up(live, trip, err)
                                   : choose_target(live, trip->request, &reply->target, err);
}

/* Time that an event held back is given up, or it would rush past once the player had acted. */
static void settle_clock(world *live, journey *trip) {
    clock_record *clock = settings_clock(live);
    advance_reply *reply = trip->reply;
    double counted_meanwhile = fmax(0, clock->owed - trip->owed);
    trip->owed = fmax(0, reply->target - reply->to);
    if (reply->event) {
        reply->skipped += trip->owed;
        trip->owed = 0;
    }
    clock->owed = trip->owed + counted_meanwhile;
    bool happened = reply->event && reply->event->time <= reply->to;
    if (happened && event_set_has(event_set_of(clock->stops.stop_on), reply->event->type)) {
        clock->running = false;
        clock->counted_until = NAN;
    }
}

static status count_events(const world *live, journey *trip, error *err) {
    event_list logged = world_events(live);
    event_list *preview = &trip->reply->preview;
    trip->reply->events += (int64_t)logged.count;
    for (size_t i = 0;
         trip->request->dry_run && i < logged.count && preview->count < MOST_PREVIEWED_EVENTS;
         i++) {
        TRY(ARENA_GROW(trip->memory, *preview, err));
        preview->items[preview->count] = logged.items[i];
        TRY(journey_keep_event(trip, live, &preview->items[preview->count++], err));
    }
    return STATUS_OK;
}

static status travel(world *live, journey *trip, clearance clear, double deadline, error *err) {
    advance_reply *reply = trip->reply;
    run_plan plan = {.target = clear.until,
                     .deadline = deadline,
                     .latest =
                         fmin(trip->deadline, deadline + LONGEST_ADVANCE_SLICE - ADVANCE_SLICE),
                     .stop_on = trip->stop_on};
    TRY(world_run_plan(live, &plan, err));
    reply->to = world_timeline(live).now;
    TRY(count_events(live, trip, err));
    if (plan.found) {
        TRY(ARENA_NEW(trip->memory, clear.event, 1, err));
        *clear.event = plan.event;
        TRY(journey_keep_event(trip, live, clear.event, err));
    }
    if (plan.found || (clear.event && reply->to >= clear.until)) {
        reply->event = clear.event;
        reply->stopped_by = EVENT_CHOICE.choices[clear.event->type];
    }
    if (trip->request->catch_up) {
        settle_clock(live, trip);
    }
    return timeline_date(world_timeline(live), reply->to, &reply->utc, trip->memory, err);
}

static double slice_deadline(const journey *trip) {
    return fmin(trip->deadline, wall_clock() + ADVANCE_SLICE);
}

static bool is_paused(const world *live, const journey *trip) {
    bool paused = trip->request->catch_up && !world_save(live)->clock.running;
    trip->reply->stopped_by = paused ? STOPPED_BY_CLOCK : trip->reply->stopped_by;
    return paused;
}

/* The scout works in the writer's turn, so that no write can change the future that it saw. */
static status move_on(world *live, journey *trip, error *err) {
    /* Other advances may have passed the target of one that is resumed. */
    if (is_paused(live, trip) || world_stopping_time(live, trip->reply->target) < trip->reply->to) {
        return STATUS_OK;
    }
    clearance clear;
    TRY(journey_scout(trip, true, &clear, err));
    /* What was scouted is bounded already, and would be wasted if it were not travelled. */
    return travel(live, trip, clear, trip->stop_before ? INFINITY : slice_deadline(trip), err);
}

static status run_slice(world *live, void *context, error *err) {
    journey *trip = context;
    if (isnan(trip->reply->target)) {
        TRY(begin(live, trip, err));
    } else if (world_timeline(live).now != trip->reply->to) {
        return FAIL(err, STATUS_CONFLICT, "the save was replaced or moved on during the advance");
    }
    if (trip->settled) {
        return STATUS_OK;
    }
    TRY(move_on(live, trip, err));
    return journey_note(trip, live, err);
}

/* Reports a slice, and returns whether another follows. */
static bool goes_on(journey *trip) {
    advance_reply *reply = trip->reply;
    bool short_of_target = reply->to < reply->target;
    if (short_of_target && !reply->stopped_by) {
        reply->stopped_by = journey_interruption(trip);
    }
    if (trip->controls.progress) {
        trip->controls.progress(trip->controls.context, reply);
    }
    return short_of_target && !reply->stopped_by && !trip->controls.follows;
}

/* A slice that is run again starts from where the journey then was. */
typedef struct waypoint {
    journey *trip;
    journey before;
    advance_reply reply;
} waypoint;

static waypoint waypoint_of(journey *trip) {
    return (waypoint){trip, *trip, *trip->reply};
}

static journey *return_to(const waypoint *start) {
    *start->trip = start->before;
    *start->trip->reply = start->reply;
    return start->trip;
}

static status run_slice_from(world *live, void *context, error *err) {
    return run_slice(live, return_to(context), err);
}

static status note_task(world *live, void *context, error *err) {
    return journey_note(context, live, err);
}

/* One that ran out of time is left for a retry to resume, but not one that was cancelled. */
static status run_slices(journey *trip, error *err) {
    do {
        waypoint start = waypoint_of(trip);
        TRY((trip->controls.follows ? host_tick : host_write)(trip->saves, trip->id, run_slice_from,
                                                              &start, err));
    } while (!trip->settled && goes_on(trip));
    bool settles = trip->controls.key && !trip->settled &&
                   text_equal(trip->reply->stopped_by, STOPPED_BY_CANCELLING);
    return settles ? host_write(trip->saves, trip->id, note_task, trip, err) : STATUS_OK;
}

static status begin_task(world *live, void *context, error *err) {
    return begin(live, context, err);
}

typedef struct rehearsal {
    journey *trip;
    clearance clear;
    waypoint start;
} rehearsal;

static status rehearse(world *live, void *context, error *err) {
    rehearsal *run = context;
    if (is_paused(live, return_to(&run->start))) {
        return STATUS_OK;
    }
    /* No lock is held, so the save may have moved on since the target was chosen. */
    run->clear.until = fmax(run->clear.until, world_timeline(live).now);
    do {
        world_forget_events(live);
        TRY(travel(live, run->trip, run->clear, slice_deadline(run->trip), err));
    } while (goes_on(run->trip));
    return STATUS_OK;
}

static status run_dry(journey *trip, error *err) {
    rehearsal run = {.trip = trip};
    TRY(host_read(trip->saves, trip->id, begin_task, trip, err));
    TRY(journey_scout(trip, false, &run.clear, err));
    run.start = waypoint_of(trip);
    return host_read(trip->saves, trip->id, rehearse, &run, err);
}

/* The wait is by the calendar clock because ThreadSanitizer cannot follow the monotonic one's. */
static bool take_turn_soon(open_save *save) {
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += TURN_POLL;
    limit.tv_sec += limit.tv_nsec / NANOSECONDS_PER_SECOND;
    limit.tv_nsec %= NANOSECONDS_PER_SECOND;
    return pthread_mutex_timedlock(&save->advancing, &limit) == 0;
}

static status wait_for_turn(const journey *trip, open_save *save, error *err) {
    while (!take_turn_soon(save)) {
        const char *cause = journey_interruption(trip);
        if (cause || trip->controls.follows) {
            return FAIL(err, STATUS_BUSY, "%s while another advance was running",
                        text_equal(cause, STOPPED_BY_BUDGET) ? "the budget ran out" : "it gave up");
        }
    }
    return STATUS_OK;
}

/* A service waits for another process as it would for itself, and a command only briefly. A tick
 * has its lease already. */
static status wait_for_lease(const journey *trip, tenure *turn, error *err) {
    const host *saves = trip->saves;
    double deadline = saves->url[0] ? INFINITY : wall_clock() + OWNER_PATIENCE;
    while (host_is_shared(saves) && !trip->controls.follows) {
        TRY(lease_take(saves->kept.shared, trip->id, PURPOSE_ADVANCE,
                       (double)TURN_POLL / NANOSECONDS_PER_SECOND, &turn->term, err));
        if (tenure_is_held(turn)) {
            break;
        }
        if (journey_interruption(trip) || wall_clock() > deadline) {
            return FAIL(err, STATUS_BUSY, "the save is busy: another process is advancing it");
        }
    }
    return STATUS_OK;
}

static status run_leased(journey *trip, error *err) {
    tenure turn = {0};
    TRY(wait_for_lease(trip, &turn, err));
    status result = run_slices(trip, err);
    tenure_release(&turn);
    return result;
}

static status run_in_turn(journey *trip, error *err) {
    open_save *save = NULL;
    TRY(host_acquire(trip->saves, trip->id, &save, err));
    status result = wait_for_turn(trip, save, err);
    if (result == STATUS_OK) {
        result = run_leased(trip, err);
        pthread_mutex_unlock(&save->advancing);
    }
    host_release(trip->saves, save);
    return result;
}

static status recall_task(world *live, void *context, error *err) {
    return journey_recall(context, live, &(bool){false}, err);
}

/* A reply that is only given again waits for no other advance, and needs no room on the disk. */
static status run_once(journey *trip, error *err) {
    advance_reply blank = *trip->reply;
    TRY(trip->controls.key ? host_read(trip->saves, trip->id, recall_task, trip, err) : STATUS_OK);
    if (!trip->settled) {
        *trip->reply = blank;
        TRY(run_in_turn(trip, err));
    }
    if (trip->controls.replayed) {
        *trip->controls.replayed = trip->settled;
    }
    return STATUS_OK;
}

status host_advance(host *saves, const char *id, const advance_request *request,
                    advance_controls controls, advance_reply *reply, arena *memory, error *err) {
    record_init(&ADVANCE_REPLY, reply);
    reply->events = 0;
    reply->dry_run = request->dry_run;
    journey trip = {saves,
                    id,
                    request,
                    controls,
                    reply,
                    memory,
                    .deadline = isnan(request->budget) ? INFINITY : wall_clock() + request->budget};
    return request->dry_run ? run_dry(&trip, err) : run_once(&trip, err);
}

status host_check_advance(host *saves, const char *id, const advance_request *request,
                          const receipt_key *key, error *err) {
    advance_reply reply = {0};
    arena memory = {0};
    journey trip = {saves, id, request, {.key = key}, &reply, .memory = &memory};
    status result = host_read(saves, id, begin_task, &trip, err);
    arena_release(&memory);
    return result;
}
