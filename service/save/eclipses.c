/* Time is swept in windows, and each shadow is followed from edge to edge across each. The pieces
 * of one passage are joined across windows and legs. */
#include "service/save/eclipses.h"

#include <stdlib.h>

#include "service/resources/darkness.h"
#include "service/resources/sunlight.h"
#include "service/save/span_search.h"

/* A window doubles while it costs less work than this, so that a page stops soon after it is full.
 */
enum { WORK_OF_A_WINDOW = 20000, WORK_OF_A_SHADOW = 1 };

/* [s] */
static const double FIRST_WINDOW = 600;

typedef struct passage {
    const body *star, *caster;
    double start, end;
} passage;

typedef LIST_OF(passage) passage_list;

typedef struct sweep {
    world *live;
    time_span span;
    size_t wanted;
    passage_list open; /* They may yet go on. */
    uint32_t *places;  /* By star and caster: where that shadow's is among them, from 1, or 0. */
    passage_list ended;
    bool full;     /* More than are wanted had ended when the window began. */
    double window; /* [s] */
    metered_course along;
    shadow_list shadows; /* That can fall on the leg in hand. */
    arena *memory;
} sweep;

static uint32_t *place_of(const sweep *work, const body *star, const body *caster) {
    const planets *all = &work->live->planets;
    size_t row = (size_t)(star - all->bodies.items), column = (size_t)(caster - all->bodies.items);
    return &work->places[row * all->bodies.count + column];
}

static passage *find_open(const sweep *work, const shadow *cast) {
    uint32_t place = *place_of(work, cast->star, cast->caster);
    return place > 0 ? &work->open.items[place - 1] : NULL;
}

/* As for a panel, what is briefer than a spell is nothing, unless the span has cut it short. */
static status end_passage(sweep *work, passage *over, error *err) {
    if (over->end - over->start >= SHORTEST_SPELL || over->start == work->span.from ||
        over->end == work->span.to) {
        TRY(ARENA_GROW(work->memory, work->ended, err));
        work->ended.items[work->ended.count++] = *over;
    }
    const passage *last = &work->open.items[--work->open.count];
    *place_of(work, last->star, last->caster) = (uint32_t)(over - work->open.items) + 1;
    *place_of(work, over->star, over->caster) = 0;
    *over = *last;
    return STATUS_OK;
}

static status end_passages_before(sweep *work, double time, error *err) {
    for (size_t i = work->open.count; i-- > 0;) {
        passage *each = &work->open.items[i];
        TRY(each->end + SHORTEST_SPELL < time ? end_passage(work, each, err) : STATUS_OK);
    }
    return STATUS_OK;
}

static status add_shade(sweep *work, const shadow *cast, double start, double end, error *err) {
    passage *last = find_open(work, cast);
    if (last && start <= last->end + SHORTEST_SPELL) {
        last->end = end;
        return STATUS_OK;
    }
    TRY(last ? end_passage(work, last, err) : STATUS_OK);
    if (!work->full) {
        TRY(ARENA_GROW(work->memory, work->open, err));
        work->open.items[work->open.count++] = (passage){cast->star, cast->caster, start, end};
        *place_of(work, cast->star, cast->caster) = (uint32_t)work->open.count;
    }
    return STATUS_OK;
}

static status follow_shadow(sweep *work, shadow *cast, course_point from, double until,
                            error *err) {
    light_course *course = &work->along.course;
    while (!work->full || find_open(work, cast)) {
        shadow_edge edge = shadow_next_edge(course, cast, &from, until);
        TRY(metered_charge(work->live, &work->along, WORK_OF_A_SHADOW, err));
        TRY(edge.shaded ? add_shade(work, cast, from.time, fmin(edge.time, until), err)
                        : STATUS_OK);
        if (isinf(edge.time)) {
            break;
        }
        from = course_at(course, edge.time);
    }
    return STATUS_OK;
}

static status gather_shadows(sweep *work, error *err) {
    const planets *all = &work->live->planets;
    const body *first = all->bodies.items, *end = first + all->bodies.count;
    work->shadows.count = 0;
    for (const body *star = first; star < end; star++) {
        for (const body *caster = first; star->record->luminosity > 0 && caster < end; caster++) {
            shadow cast = {.star = star, .caster = caster};
            if (caster != star && caster->radius > 0 &&
                darkness_can_fall(&work->along.course, &cast)) {
                TRY(ARENA_GROW(work->memory, work->shadows, err));
                work->shadows.items[work->shadows.count++] = cast;
            }
            work->live->work_left -= WORK_OF_A_SHADOW;
        }
    }
    return metered_charge(work->live, &work->along, 0, err);
}

static bool is_done(const sweep *work) {
    return work->full && work->open.count == 0;
}

/* Gives the window's end. */
static status sweep_window(sweep *work, double start, double limit, double *end, error *err) {
    light_course *course = &work->along.course;
    int64_t work_before = work->live->work_left;
    course_point from = course_at(course, start);
    *end = fmin(fmin(start + work->window, limit), course_horizon(course, &from));
    TRY(metered_charge(work->live, &work->along, 0, err));
    for (size_t i = 0; vec3_is_finite(from.state.position) && i < work->shadows.count; i++) {
        TRY(follow_shadow(work, &work->shadows.items[i], from, *end, err));
    }
    TRY(end_passages_before(work, *end, err));
    work->full = work->ended.count > work->wanted;
    if (*end == start + work->window && work_before - work->live->work_left < WORK_OF_A_WINDOW) {
        work->window *= 2;
    }
    return STATUS_OK;
}

static status sweep_leg(sweep *work, const leg *part, error *err) {
    TRY(metered_open(&part->path, &work->along, work->memory, err));
    TRY(gather_shadows(work, err));
    work->window = FIRST_WINDOW;
    double end = -INFINITY;
    while (work->shadows.count > 0 && end < part->end && !is_done(work)) {
        double start = isinf(end) ? part->start : fmin(span_search_next_window(end), part->end);
        TRY(sweep_window(work, start, part->end, &end, err));
    }
    return STATUS_OK;
}

/* Bodies lie in the order of the system. */
static int compare_passages(const void *first, const void *second) {
    const passage *a = first, *b = second;
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return (int)(a->caster != b->caster ? a->caster - b->caster : a->star - b->star);
}

static status sweep_span(sweep *work, const vessel_record *record, error *err) {
    itinerary route;
    size_t bodies = work->live->planets.bodies.count;
    TRY(ARENA_NEW(work->memory, work->places, bodies * bodies, err));
    TRY(itinerary_of(work->live, record, work->span, &route, work->memory, err));
    for (size_t i = 0; i < route.legs.count && !is_done(work); i++) {
        const leg *part = &route.legs.items[i];
        TRY(path_is_gone(&part->path.anchor->path) ? STATUS_OK : sweep_leg(work, part, err));
    }
    TRY(end_passages_before(work, INFINITY, err));
    qsort(work->ended.items, work->ended.count, sizeof(passage), compare_passages);
    return STATUS_OK;
}

/* The next page starts just before its first passage, and so meets again any that are under way. */
static bookmark mark_after_page(const sweep *work) {
    const passage *found = work->ended.items;
    bookmark mark = {.time = fmax(found[work->wanted].start - SHORTEST_SPELL / 2, work->span.from)};
    for (size_t i = 0; i < work->wanted; i++) {
        mark.skipped += found[i].end >= mark.time;
    }
    return mark;
}

static status describe(const sweep *work, const passage *found, eclipse_view *view, error *err) {
    timeline clock = world_timeline(work->live);
    *view = (eclipse_view){.start = found->start,
                           .end = found->end,
                           .duration = found->end - found->start,
                           .body = found->caster->name,
                           .star = found->star->name};
    TRY(timeline_date(clock, view->start, &view->start_utc, work->memory, err));
    return timeline_date(clock, view->end, &view->end_utc, work->memory, err);
}

status eclipses_list(world *live, const char *id, const span_query *query, page *eclipses,
                     arena *memory, error *err) {
    sweep work = {.live = live, .memory = memory};
    vessel_record *record = NULL;
    size_t skipped = 0;
    TRY(world_read_stub(live, id, &record, memory, err));
    TRY(span_search_open(live, record, query, &work.span, &skipped, memory, err));
    work.wanted = skipped + (size_t)query->page.limit;
    TRY(ARENA_GROW(memory, work.open, err));
    TRY(ARENA_GROW(memory, work.ended, err));
    TRY(work.span.from <= work.span.to ? sweep_span(&work, record, err) : STATUS_OK);

    eclipse_view *views = NULL;
    TRY(ARENA_NEW(memory, views, work.ended.count, err));
    *eclipses = (page){.items = views};
    for (size_t i = skipped; i < work.ended.count && i < work.wanted; i++) {
        TRY(describe(&work, &work.ended.items[i], &views[eclipses->count++], err));
    }
    return work.ended.count > work.wanted
               ? bookmark_write(mark_after_page(&work), &eclipses->next, memory, err)
               : STATUS_OK;
}
