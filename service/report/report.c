#include "service/report/report.h"

#include "schema/base/number.h"
#include "service/report/digest.h"
#include "service/report/standing.h"
#include "service/report/wording.h"
#include "service/world/residents.h"
#include "service/world/run.h"
#include "storage/sql/census.h"
#include "storage/sql/damage.h"

enum { EVENTS_A_READ = 1000 };

static status choose_since(const world *live, moment start, double *since, error *err) {
    timeline clock = world_timeline(live);
    if (isnan(start.seconds)) {
        double last_from = world_save(live)->clock.last_from;
        *since = last_from > clock.now ? clock.now : last_from;
        return STATUS_OK;
    }
    TRY_UNDER(moment_resolve(start, clock, since, err), err, "/since");
    if (*since > clock.now) {
        return INVALID(err, "/since", "%s s is after the save's time of %s s",
                       number_format(*since).text, number_format(clock.now).text);
    }
    return STATUS_OK;
}

/* Digests the events before the `seq` at `*cursor`, and moves that back, or to 0 at the end. The
 * event at the cursor is read again, to be the one that follows. */
static status digest_batch(world *live, double since, int64_t *cursor, digester *work,
                           arena *scratch, error *err) {
    event_list batch;
    TRY(store_list_events_back(live->records, *cursor, since, EVENTS_A_READ, &batch, scratch, err));
    for (size_t i = *cursor == INT64_MAX ? 0 : 1; i < batch.count; i++) {
        TRY(digester_add(work, &batch.items[i], i > 0 ? &batch.items[i - 1] : NULL, err));
    }
    *cursor = batch.count == EVENTS_A_READ ? batch.items[batch.count - 1].seq : 0;
    return STATUS_OK;
}

static status look_back(world *live, report_record *report, arena *memory, error *err) {
    double since = isnan(report->since) ? -INFINITY : report->since;
    digester work;
    TRY(digester_start(&work, memory, err));
    for (int64_t cursor = INT64_MAX; cursor > 0;) {
        arena scratch = {0};
        status result = digest_batch(live, since, &cursor, &work, &scratch, err);
        arena_release(&scratch);
        TRY(result);
    }
    TRY(digester_finish(&work, BY_SEVERITY, &report->past, err));
    return wording_summarize(live, report->past.items, TENSE_PAST, memory, err);
}

static status run_ahead(world *live, report_forecast *forecast, error *err) {
    moment end = {fmin(live->now + forecast->horizon, TIME_LIMIT), MOMENT_FROM_EPOCH};
    run_plan plan = {.deadline = INFINITY, .bounded = true};
    TRY(world_check_ready(live, err));
    TRY(world_resolve_time(live, end, &plan.target, err));
    TRY(world_run_plan(live, &plan, err));
    forecast->stopped_by = live->now < plan.target ? FORECAST_WORK : FORECAST_WHOLE;
    return STATUS_OK;
}

/* What would stop an advance, such as a missing kernel, is itself news, and the past still holds.
 */
static status run_as_far_as_possible(world *live, report_forecast *forecast, arena *memory,
                                     error *err) {
    status result = run_ahead(live, forecast, err);
    forecast->to = live->now;
    if (result == STATUS_OK || result >= STATUS_BUSY) {
        return result;
    }
    forecast->stopped_by = FORECAST_ERROR;
    forecast->error = arena_format(memory, "%s", err->detail);
    *err = (error){0};
    return ALLOCATED(forecast->error, err);
}

static status look_ahead(world *live, report_forecast *forecast, arena *memory, error *err) {
    digester work;
    TRY(digester_start(&work, memory, err));
    TRY(run_as_far_as_possible(live, forecast, memory, err));
    event_list foreseen = world_events(live);
    for (size_t i = 0; i < foreseen.count; i++) {
        const event_record *following = i + 1 < foreseen.count ? &foreseen.items[i + 1] : NULL;
        TRY(digester_add(&work, &foreseen.items[i], following, err));
    }
    TRY(digester_finish(&work, BY_URGENCY, &forecast->digest, err));
    return wording_summarize(live, forecast->digest.items, TENSE_FUTURE, memory, err);
}

/* Wall times come from the clock's own books, so a report does not depend on when it is read. */
static status date_items(const report_record *report, timeline dates, report_items items,
                         arena *memory, error *err) {
    const clock_record *clock = &report->clock;
    for (size_t i = 0; i < items.count; i++) {
        report_item *item = &items.items[i];
        double ahead = item->event.time - report->time;
        if (clock->running && ahead > 0) {
            item->wall_time = clock->counted_until + (ahead - clock->owed) / clock->rate;
        }
        TRY(timeline_date(dates, item->event.time, &item->event.utc, memory, err));
    }
    return STATUS_OK;
}

status report_gather(world *live, const report_query *query, report_record *report, arena *memory,
                     error *err) {
    const save_record *save = world_save(live);
    timeline dates = world_timeline(live);
    *report = (report_record){.save = save->id,
                              .name = save->name,
                              .system = save->system.name,
                              .time = dates.now,
                              .clock = save->clock,
                              .forecast = {.horizon = query->horizon}};
    TRY(timeline_date(dates, report->time, &report->utc, memory, err));
    TRY(choose_since(live, query->start, &report->since, err));
    TRY(standing_take(live, report, memory, err));
    TRY(look_back(live, report, memory, err));
    TRY(look_ahead(live, &report->forecast, memory, err));
    TRY(store_list_damage(live->records, MOST_OTHER_ITEMS, &report->fleet.set_aside, memory, err));
    TRY(standing_list_deadlines(live, report, memory, err));
    TRY(date_items(report, dates, report->past.items, memory, err));
    TRY(date_items(report, dates, report->forecast.digest.items, memory, err));
    TRY(date_items(report, dates, report->deadlines, memory, err));
    return wording_headline(report, memory, err);
}
