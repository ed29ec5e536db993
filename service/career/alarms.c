#include "service/career/alarms.h"

#include "schema/base/units.h"
#include "service/career/foresight.h"
#include "service/world/work.h"

/* [s] How far a prediction looks, beyond the lead. An awake vessel is soon predicted again. */
static const double AWAKE_SIGHT = 3600, PACKED_SIGHT = 365 * SECONDS_PER_DAY;

/* An old alarm looks this many times its age ahead, so any advance takes few predictions. */
static const double SIGHT_GROWTH = 3;

/* [s] Between predictions that can see next to nothing. */
static const double LEAST_WAIT = 60;

static bool is_pending(const open_alarm *each) {
    return each->record.status == ALARM_PENDING;
}

/* Returns NaN while no event is expected. */
static double firing_time(const alarm_record *alarm) {
    return (alarm->event == AWAITED_TIME ? alarm->time.seconds : alarm->expected) - alarm->lead;
}

double alarms_next_time(const agenda *open) {
    double next = INFINITY;
    for (size_t i = 0; i < open->alarms.count; i++) {
        const open_alarm *each = &open->alarms.items[i];
        double own = fmin(firing_time(&each->record), each->record.recheck);
        next = is_pending(each) ? fmin(next, own) : next;
    }
    return next;
}

static bool follows(const open_alarm *each, const char *id) {
    return id && is_pending(each) &&
           (text_equal(each->record.vessel, id) || text_equal(each->record.carrier, id));
}

void alarms_doubt(const world *live, agenda *open, const char *id) {
    for (size_t i = 0; i < open->alarms.count; i++) {
        open_alarm *each = &open->alarms.items[i];
        if (each->record.event != AWAITED_TIME && follows(each, id)) {
            each->record.recheck = open->due = live->now;
            each->changed = true;
        }
    }
}

static void finish(open_alarm *each, alarm_status ending) {
    each->record.status = ending;
    each->record.expected = ending == ALARM_FIRED ? each->record.expected : NAN;
    each->record.recheck = NAN;
    each->record.carrier = NULL;
    each->changed = true;
}

void alarms_see_event(const world *live, agenda *open, const event_record *event) {
    event_kind type = event->type;
    /* A docked vessel may outlive its carrier, which is known only once the instant is over. */
    if (type == EVENT_SIMULATION_CHANGE || type == EVENT_DOCKED || type == EVENT_UNDOCKED ||
        type == EVENT_DESTROYED) {
        alarms_doubt(live, open, event->vessel);
        alarms_doubt(live, open, type == EVENT_UNDOCKED ? event->other : event->absorbed);
    }
    for (size_t i = 0; i < open->alarms.count; i++) {
        open_alarm *each = &open->alarms.items[i];
        if (each->happened || !follows(each, event->vessel)) {
            continue;
        }
        if (foresight_is_awaited(&each->record, event)) {
            each->record.expected = open->due = live->now;
            each->happened = each->changed = true;
        } else if (type == EVENT_REMOVED ||
                   (type == EVENT_DESTROYED && text_equal(each->record.vessel, event->vessel))) {
            finish(each, ALARM_CANCELLED);
        }
    }
}

static status predict(world *live, agenda *open, alarm_record *alarm, const vessel *holder,
                      error *err) {
    bool docked = !text_equal(holder->id, alarm->vessel);
    TRY(agenda_keep_id(open, &alarm->carrier, docked ? holder->id : NULL, err));
    double now = live->now;
    double reach =
        holder->record.flight ? AWAKE_SIGHT : fmax(PACKED_SIGHT, SIGHT_GROWTH * (now - alarm->set));
    foreseen seen;
    TRY(foresight_look(live, alarm, holder, fmin(now + alarm->lead + reach, TIME_LIMIT), &seen,
                       err));
    /* If less than the lead could be seen, the alarm may be late; looking sooner limits that. */
    double wait = fmax(seen.reached - alarm->lead - now, (seen.reached - now) / 2);
    double recheck = seen.reached < TIME_LIMIT ? now + fmax(wait, LEAST_WAIT) : INFINITY;
    alarm->expected = seen.expected;
    alarm->recheck = isnan(seen.expected) ? fmin(recheck, TIME_LIMIT + 1) : NAN;
    return STATUS_OK;
}

static status fire(world *live, open_alarm *each, error *err) {
    alarm_record *alarm = &each->record;
    event_record event = event_of(alarm->type == ALARM_MANEUVER ? EVENT_MANEUVER : EVENT_ALARM,
                                  alarm->vessel, live->now);
    event.alarm = alarm->id;
    alarm->fired = live->now;
    finish(each, ALARM_FIRED);
    if (alarm->name) {
        return journal_log(live, event, err, "%s", alarm->name);
    }
    if (alarm->event == AWAITED_TIME) {
        return journal_log(live, event, err, "reached the %s %s",
                           alarm->type == ALARM_MANEUVER ? "manoeuvre" : "alarm", alarm->id);
    }
    return journal_log(live, event, err, "is %s from %s",
                       units_duration(alarm->expected - live->now).text,
                       AWAITED_CHOICE.choices[alarm->event]);
}

static status attend(world *live, agenda *open, open_alarm *each, error *err) {
    alarm_record *alarm = &each->record;
    vessel *holder = NULL;
    if (!alarm->vessel || each->happened) {
        return fire(live, each, err);
    }
    TRY(agenda_find_holder(live, alarm->vessel, &holder, err));
    if (!holder) {
        finish(each, ALARM_CANCELLED);
        return STATUS_OK;
    }
    each->changed = true;
    TRY(firing_time(alarm) <= live->now ? STATUS_OK : predict(live, open, alarm, holder, err));
    return firing_time(alarm) <= live->now ? fire(live, each, err) : STATUS_OK;
}

/* The predictions of one instant share a limit on work, and those past it are put off. */
status alarms_arrive(world *live, agenda *open, error *err) {
    int64_t floor_of_work = live->work_left - PREDICTION_WORK_LIMIT;
    for (size_t i = 0; i < open->alarms.count; i++) {
        open_alarm *each = &open->alarms.items[i];
        if (live->work_left < floor_of_work && each->record.recheck <= live->now) {
            each->record.recheck = fmin(live->now + LEAST_WAIT, TIME_LIMIT + 1);
            each->changed = true;
        }
        bool due = fmin(firing_time(&each->record), each->record.recheck) <= live->now;
        TRY(is_pending(each) && due ? attend(live, open, each, err) : STATUS_OK);
    }
    return STATUS_OK;
}
