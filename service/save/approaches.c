#include "service/save/approaches.h"

#include "service/save/closing.h"
#include "service/world/snapshot.h"
#include "storage/sql/vessels.h"

/* A body's centre is followed as if a vessel were fixed there. */
static status route_of_body(const world *live, const body *planet, time_span span, itinerary *route,
                            arena *memory, error *err) {
    anchor_record *centre = NULL;
    TRY(ARENA_NEW(memory, centre, 1, err));
    centre->path = (path_record){.type = PATH_FIXED, .body = planet->name};
    TRY(ARENA_GROW(memory, route->legs, err));
    route->legs.items[route->legs.count++] =
        (leg){track_about(&live->planets, planet, centre), span.from, span.to};
    return STATUS_OK;
}

/* One that joined the save during the span is followed from then. */
static status route_of_vessel(world *live, const char *id, time_span span, itinerary *route,
                              arena *memory, error *err) {
    vessel_record *record = NULL;
    TRY(world_read_stub(live, id, &record, memory, err));
    span.from = fmax(span.from, fmin(record->launched, live->now));
    TRY_UNDER(snapshot_check_time(live, record, span.from, err), err, "/from");
    return span.from <= span.to ? itinerary_of(live, record, span, route, memory, err) : STATUS_OK;
}

static status refuse_target(const world *live, const char *name, error *err) {
    suggestion best = {.word = name};
    for (size_t i = 0; i < live->planets.bodies.count; i++) {
        suggestion_offer(&best, live->planets.bodies.items[i].name);
    }
    return INVALID(err, "/target",
                   "the save has no vessel or body \"%.80s\"; the nearest body is \"%s\"", name,
                   best.nearest);
}

static status route_of_target(world *live, const char *name, time_span span, itinerary *route,
                              arena *memory, error *err) {
    vessel_record *found = NULL;
    const body *planet = NULL;
    TRY(text_is_id(name) ? store_find_vessel(live->records, name, &found, memory, err) : STATUS_OK);
    if (found) {
        return route_of_vessel(live, name, span, route, memory, err);
    }
    error unknown;
    return planets_find(&live->planets, name, &planet, &unknown) == STATUS_OK
               ? route_of_body(live, planet, span, route, memory, err)
               : refuse_target(live, name, err);
}

/* Takes each stretch in which neither changes its leg. One of no length counts only at the end,
 * where it shows what a burn at that very time does. */
static status search_routes(closing_search *search, itinerary own, itinerary other, error *err) {
    const leg *a = own.legs.items, *last_a = a + own.legs.count - 1;
    const leg *b = other.legs.items, *last_b = b + other.legs.count - 1;
    while (!closing_is_full(search)) {
        time_span shared = {fmax(a->start, b->start), fmin(a->end, b->end)};
        bool is_last = a == last_a && b == last_b;
        if (shared.from < shared.to || (is_last && shared.from == shared.to)) {
            TRY(closing_follow(search, &a->path, &b->path, shared, err));
        }
        if (is_last) {
            return closing_finish(search, err);
        }
        if (b == last_b || (a < last_a && a->end <= b->end)) {
            a++;
        } else {
            b++;
        }
    }
    return STATUS_OK;
}

static status describe_page(const closing_search *search, page *approaches, error *err) {
    size_t count = search->found.count < search->wanted ? search->found.count : search->wanted;
    approach_view *views = NULL;
    bookmark mark = {0};
    TRY(ARENA_NEW(search->memory, views, count, err));
    *approaches = (page){views, count, NULL};
    for (size_t i = 0; i < count; i++) {
        const closest *each = &search->found.items[i];
        mark.time = each->known;
        views[i] =
            (approach_view){.time = each->time, .distance = each->distance, .speed = each->speed};
        TRY(timeline_date(world_timeline(search->live), each->time, &views[i].utc, search->memory,
                          err));
    }
    return closing_is_full(search) ? bookmark_write(mark, &approaches->next, search->memory, err)
                                   : STATUS_OK;
}

status approaches_list(world *live, const char *id, const approaches_query *query, page *approaches,
                       arena *memory, error *err) {
    closing_search search = {
        .live = live, .wanted = (size_t)query->span.page.limit, .memory = memory};
    vessel_record *record = NULL;
    time_span span;
    size_t skipped = 0;
    itinerary own = {0}, other = {0};
    TRY(world_read_stub(live, id, &record, memory, err));
    if (text_equal(query->target, id)) {
        return INVALID(err, "/target", "is the vessel itself");
    }
    TRY(span_search_open(live, record, &query->span, &span, &skipped, memory, err));
    TRY(route_of_target(live, query->target, span, &other, memory, err));
    if (span.from <= span.to && other.legs.count > 0) {
        TRY(itinerary_of(live, record, span, &own, memory, err));
        TRY(search_routes(&search, own, other, err));
    }
    return describe_page(&search, approaches, err);
}
