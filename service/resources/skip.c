/* After a whole cycle, a later one in its season is walked from guessed amounts. A third sample
 * shows how the change between them bends: the start of the skip before, or failing that, a cycle
 * halfway. If all agree, the walker lands after the later one, which begins the next span. */
#include "service/resources/skip.h"

#include "service/resources/skip_span.h"

#include <math.h>
#include <string.h>

enum {
    SHORTEST_REACH = 4, /* Cycles. Fewer are as cheap to walk. */
    LONGEST_REACH = 1 << 20,
    LONGEST_REST = 8, /* Cycles between tries, where they keep failing. */
    SPARE_PAGES = 16, /* A cycle may have twice the pages of the first, and these. */
    DUSK_SEARCH_STEPS = 64
};

#define EASY_STRAIN 0.25  /* Errors go as the square of the reach, so below this it can double. */
#define ROOM_SHARE 0.9    /* Of the way to a bound, that one skip may go. */
#define MOST_DRIFT 0.1    /* Over a skip, of what a pool at a bound moves in a cycle. */
#define LONGEST_CYCLE 1.5 /* Periods. */

/* [s] If falls are further apart than this, each may be news, and must be walked. */
#define LONGEST_QUIET_PERIOD (0.9 * EMPTY_NEWS_INTERVAL)

typedef struct skip_progress {
    bool watching, due, landed, looking;
    int64_t reach;         /* Cycles, of the next try. */
    int64_t rest, resting; /* Cycles to wait after the next failure, and still to wait. */
    double look_end;       /* [s] Of the cycle that the scout is showing. */
    int64_t look_pages;    /* That it has turned there. */
} skip_progress;

struct skipper {
    walk_course *course;
    skip_span span; /* Its first sample is the cycle that the walker is in. */
    walk scout;
    skip_progress now;
};

status skipper_open(walk_course *course, skipper **opened, arena *memory, error *err) {
    skipper *skips = NULL;
    TRY(ARENA_NEW(memory, skips, 1, err));
    *opened = skips;
    skips->course = course;
    if (!course->light) {
        return STATUS_OK;
    }
    size_t count = course->economy->pools.count;
    for (int i = 0; i < SPAN_SAMPLES; i++) {
        TRY(ARENA_NEW(memory, skips->span.samples[i].pools, count, err));
    }
    TRY(ARENA_NEW(memory, skips->span.origin, count, err));
    return walk_open(course, &skips->scout, memory, err);
}

void skipper_rewind(skipper *skips) {
    skips->now = (skip_progress){.reach = LONGEST_REACH, .rest = 1};
}

void skipper_turn(skipper *skips, walk *walker) {
    cycle_notes *notes = &skips->span.samples[0];
    if (skips->now.watching) {
        cycle_turn(skips->course, walker, notes);
        skips->now.due = walker->at_dusk;
        return;
    }
    walk_turn(skips->course, walker);
    if (walker->at_dusk) {
        cycle_begin(skips->course, walker, notes);
        skips->now.watching = true;
    }
}

bool skipper_is_due(const skipper *skips) {
    return skips->now.due;
}

/* Returns for how many cycles the pool could go on as it did in the last. */
static double cycles_of_room(const pool_cycle *pool, double amount, double capacity) {
    double change = pool->last - pool->first;
    if (change == 0) {
        return INFINITY;
    }
    if (!cycle_is_free(pool, capacity)) {
        return MOST_DRIFT * pool->moved / fabs(change);
    }
    double room = change < 0 ? amount - (pool->last - pool->least)
                             : capacity - amount - (pool->most - pool->last);
    return ROOM_SHARE * room / fabs(change) - 2;
}

/* Returns the number of the last cycle that is worth probing. */
static int64_t choose_reach(const skipper *skips, const walk *walker) {
    const pool_list *pools = &skips->course->economy->pools;
    const cycle_notes *first = &skips->span.samples[0];
    double reach = (double)skips->now.reach;
    for (size_t i = 0; i < pools->count; i++) {
        const pool_cycle *pool = &first->pools[i];
        if (!isnan(pool->emptied) && first->end - first->start > LONGEST_QUIET_PERIOD) {
            return 0;
        }
        reach =
            fmin(reach, cycles_of_room(pool, walker->pools[i].amount, pools->items[i].capacity));
    }
    if (reach < SHORTEST_REACH) {
        return 0;
    }
    light_season season = sunlight_season(skips->course->light, first->start);
    if (season.period <= 0) {
        return 0;
    }
    /* The probe may take two cycles. */
    return (int64_t)fmax(fmin(reach, (season.end - first->start) / season.period - 2), 0);
}

static int64_t page_allowance(const skipper *skips) {
    return 2 * skips->span.samples[0].pages + SPARE_PAGES;
}

/* Walks the scout on to the next dusk. Returns false if that does not come when it should. */
static bool scout_cycle(skipper *skips, cycle_notes *notes) {
    const cycle_notes *first = &skips->span.samples[0];
    double latest = skips->scout.start + LONGEST_CYCLE * (first->end - first->start);
    cycle_begin(skips->course, &skips->scout, notes);
    while (notes->pages < page_allowance(skips) && skips->scout.end <= latest) {
        cycle_turn(skips->course, &skips->scout, notes);
        if (skips->scout.at_dusk) {
            return true;
        }
    }
    return false;
}

/* A pool that meets a bound forgets a wrong guess, but that cycle is spoilt by it. */
static bool guess_shows(const skipper *skips, const cycle_notes *notes, int64_t reach) {
    const pool_list *pools = &skips->course->economy->pools;
    for (size_t i = 0; i < pools->count; i++) {
        const pool_cycle *first = &skips->span.samples[0].pools[i], *pool = &notes->pools[i];
        double surprise = (pool->last - pool->first) - (first->last - first->first);
        if (!cycle_is_free(first, pools->items[i].capacity) &&
            fabs(surprise) * (double)reach > EASY_STRAIN * DRIFT_TOLERANCE * first->moved) {
            return true;
        }
    }
    return false;
}

/* Takes a sample at cycle `number` or the one after. Returns whether it is like the first. */
static bool probe(skipper *skips, int sample, int64_t number, int64_t reach) {
    skip_span *span = &skips->span;
    const pool_list *pools = &skips->course->economy->pools;
    double dusk = sunlight_later_dusk(skips->course->light, span->samples[0].start, number);
    if (!(dusk >= span->samples[0].end)) {
        return false;
    }
    for (size_t i = 0; i < pools->count; i++) {
        const pool_cycle *first = &span->samples[0].pools[i];
        double guess = span->origin[i].amount + (double)(number - 1) * (first->last - first->first);
        skips->scout.pools[i] = span->origin[i];
        skips->scout.pools[i].amount = fmin(fmax(guess, 0), pools->items[i].capacity);
    }
    walk_resume(skips->course, &skips->scout, dusk);
    cycle_notes *notes = &span->samples[sample];
    bool whole = scout_cycle(skips, notes);
    if (whole && guess_shows(skips, notes, reach)) {
        whole = scout_cycle(skips, notes);
        number++;
    }
    span->numbers[sample] = number;
    return whole && cycles_match(skips->course, &span->samples[0], notes);
}

/* Returns the strain of a skip to cycle `reach`. */
static double survey(skipper *skips, const walk *walker, int64_t reach) {
    skip_span *span = &skips->span;
    memcpy(span->origin, walker->pools, skips->course->economy->pools.count * sizeof *span->origin);
    if (!probe(skips, 2, reach, reach)) {
        return INFINITY;
    }
    /* A sample from outside the span says less about it, so it is held to more. */
    if (skips->now.landed && reach <= -2 * span->numbers[1]) {
        double strain = span_strain(skips->course, span);
        if (strain < EASY_STRAIN) {
            return strain;
        }
    }
    return probe(skips, 1, reach / 2, reach) ? span_strain(skips->course, span) : INFINITY;
}

static void take_rest(skip_progress *now) {
    now->resting = now->rest;
    now->rest = now->rest < LONGEST_REST ? 2 * now->rest : LONGEST_REST;
}

static void adapt(skip_progress *now, int64_t reach, double strain) {
    if (strain <= 1) {
        now->rest = 1;
        if (strain < EASY_STRAIN && 2 * reach > now->reach && reach <= LONGEST_REACH / 2) {
            now->reach = 2 * reach;
        }
    } else if (reach / 2 >= SHORTEST_REACH) {
        now->reach = reach / 2;
    } else {
        now->reach = 2 * (int64_t)SHORTEST_REACH;
        take_rest(now);
    }
}

/* Returns whether the span now holds a skip that is safe. */
static bool find_skip(skipper *skips, const walk *walker) {
    if (skips->now.resting > 0) {
        skips->now.resting--;
        return false;
    }
    int64_t reach = choose_reach(skips, walker);
    if (reach < SHORTEST_REACH) {
        take_rest(&skips->now);
        return false;
    }
    double strain = survey(skips, walker, reach);
    adapt(&skips->now, reach, strain);
    return strain <= 1;
}

void skipper_try(skipper *skips, walk *walker) {
    skip_span *span = &skips->span;
    if (skips->now.landed) {
        cycle_notes latest = span->samples[2];
        span->samples[2] = span->samples[1];
        span->samples[1] = span->samples[0];
        span->samples[0] = latest;
        span->numbers[1] = -span->numbers[2];
    }
    skips->now.looking = false;
    skips->now.due = skips->now.landed = find_skip(skips, walker);
    if (!skips->now.landed) {
        cycle_begin(skips->course, walker, &span->samples[0]);
        return;
    }
    span_read(skips->course, span, span->numbers[2], span->samples[2].end, walker->pools);
    walk_resume(skips->course, walker, span->samples[2].end);
}

bool skipper_covers(const skipper *skips, double time) {
    const cycle_notes *samples = skips->span.samples;
    return skips->now.landed && time >= samples[0].end && time < samples[2].end;
}

/* Returns the dusk that ends cycle `number` of the skip. */
static double dusk_after(const skipper *skips, int64_t number) {
    const cycle_notes *first = &skips->span.samples[0], *last = &skips->span.samples[2];
    int64_t count = skips->span.numbers[2];
    if (number == 0 || number == count) {
        return number == 0 ? first->end : last->end;
    }
    double dusk = sunlight_later_dusk(skips->course->light, first->start, number + 1);
    return isnan(dusk) ? first->end + (last->end - first->end) * (double)number / (double)count
                       : dusk;
}

/* Puts the scout at the last dusk that is not after `time`. */
static void begin_look(skipper *skips, double time) {
    const skip_span *span = &skips->span;
    double from = span->samples[0].end, to = span->samples[2].end, count = (double)span->numbers[2];
    int64_t number = (int64_t)fmin((time - from) / (to - from) * count, count - 1);
    double dusk = dusk_after(skips, number), next = dusk_after(skips, number + 1);
    for (int step = 0; step < DUSK_SEARCH_STEPS && (dusk > time || next <= time); step++) {
        number += dusk > time ? -1 : 1;
        dusk = dusk_after(skips, number);
        next = dusk_after(skips, number + 1);
    }
    span_read(skips->course, span, number, dusk, skips->scout.pools);
    walk_resume(skips->course, &skips->scout, dusk);
    skips->now.looking = true;
    skips->now.look_end = next;
    skips->now.look_pages = 0;
}

const walk *skipper_look(skipper *skips, double time) {
    walk *scout = &skips->scout;
    if (!skips->now.looking || time < scout->start || time >= skips->now.look_end) {
        begin_look(skips, time);
    }
    while (walk_ends_by(scout, time) && skips->now.look_pages < page_allowance(skips)) {
        walk_turn(skips->course, scout);
        skips->now.look_pages++;
    }
    scout->end = fmin(scout->end, skips->now.look_end);
    return scout;
}
