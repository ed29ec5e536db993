#include "service/world/radar.h"

#include <stdlib.h>

#include "service/motion/lookahead.h"
#include "service/world/beacon.h"
#include "service/world/blips.h"
#include "service/world/grid.h"
#include "service/world/neighbours.h"
#include "service/world/work.h"
#include "storage/sql/heights.h"

enum { BLIPS_A_UNIT_OF_WORK = 3, BEAMS_A_BLIP_OF_WORK = 16 };

/* [s] In a longer window the bounds on a low orbit would take in all that shares its body. */
static const double LONGEST_WINDOW = 300;

/* Windows, for each observer. Seeking a lull costs about as much as so many sweeps. */
static const double SHORTEST_LULL = 32;

/* Of a height: read beyond what is asked, since an observer under way asks for ever more. */
static const double SPARE_COVER = 0.02;

/* The blips about one body. */
typedef struct layer {
    blip_set blips;
    bool covers;
    shell covered; /* Each vessel that is ever in here has a blip, or a look of its own. */
} layer;

typedef struct arrival {
    int64_t step;
    layer *from;
    const blip *mark;
} arrival;

struct radar {
    ARRAY_OF(layer) layers;     /* By body. */
    ARRAY_OF(beacon) beacons;   /* By observer. */
    ARRAY_OF(beam) beams;       /* Room to work in. */
    ARRAY_OF(arrival) arrivals; /* The first to come is last. */
    double window_end;          /* [s] Up to here they are complete. */
    int64_t sweep_step, check_step;
    int64_t lull_step; /* Before this no blip comes near, unless a path changes. */
    double lull_due;   /* [s] When one may next be sought. */
};

static layer *layer_of(const world *live, const body *centre) {
    return &live->radar->layers.items[centre - live->planets.bodies.items];
}

static void clear_layer(layer *about) {
    blips_release(&about->blips);
    about->covers = false;
}

status radar_start(world *live, error *err) {
    TRY(ALLOCATED(live->radar = calloc(1, sizeof *live->radar), err));
    radar_upset(live);
    for (size_t i = 0; i < live->planets.bodies.count; i++) {
        TRY(ALLOCATED(ARRAY_ADD(live->radar->layers, (layer){0}), err));
    }
    return STATUS_OK;
}

void radar_stop(world *live) {
    struct radar *scope = live->radar;
    if (!scope) {
        return;
    }
    for (size_t i = 0; i < scope->layers.count; i++) {
        clear_layer(&scope->layers.items[i]);
    }
    free(scope->layers.items);
    free(scope->beacons.items);
    free(scope->beams.items);
    free(scope->arrivals.items);
    free(scope);
    live->radar = NULL;
}

void radar_doubt(world *live) {
    live->radar->check_step = live->radar->lull_step = INT64_MIN;
}

void radar_upset(world *live) {
    live->radar->sweep_step = live->radar->lull_step = INT64_MIN;
    live->radar->window_end = -INFINITY;
}

typedef struct reading {
    world *live;
    const body *centre;
} reading;

static status show_stored(void *context, const stored_conic *found, error *err) {
    const reading *from = context;
    bool is_damaged = !state_is_within_limits(found->state) || !isfinite(found->time);
    if (is_damaged || name_map_get(&from->live->by_id, found->id)) {
        return STATUS_OK;
    }
    radar_upset(from->live);
    conic orbit = conic_from_state(from->centre->gm, found->state, found->time);
    return blips_show(&layer_of(from->live, from->centre)->blips, found->id, &orbit,
                      found->least_radius, err);
}

static status read_band(world *live, const body *centre, height_band band, error *err) {
    return store_visit_conics(live->records, centre->name, band, show_stored,
                              &(reading){live, centre}, err);
}

/* What is new lies wholly above what was covered, or wholly below it. */
status radar_cover(world *live, const body *centre, shell heights, error *err) {
    layer *about = layer_of(live, centre);
    heights.least = fmax(heights.least, 0);
    shell wanted = {heights.least * (1 - SPARE_COVER), heights.most * (1 + SPARE_COVER)};
    shell *had = &about->covered;
    if (!about->covers) {
        about->covers = true;
        *had = wanted;
        return read_band(live, centre, band_meeting(wanted.least, wanted.most), err);
    }
    if (heights.most > had->most) {
        TRY(read_band(live, centre, (height_band){had->most, wanted.most, 0, INFINITY}, err));
        had->most = wanted.most;
    }
    if (heights.least < had->least) {
        TRY(read_band(live, centre, (height_band){0, had->least, wanted.least, had->least}, err));
        had->least = wanted.least;
    }
    return STATUS_OK;
}

void radar_forget(world *live, const vessel *craft) {
    for (size_t i = 0; live->radar && i < live->radar->layers.count; i++) {
        blips_hide(&live->radar->layers.items[i].blips, craft->id);
    }
}

/* Returns the beam for the rest of the window. */
static beam beam_about(const world *live, const beacon *line, const body *centre) {
    return beam_of(line, centre, live->save.settings.rails_range.unload, live->now,
                   live->radar->window_end - live->now);
}

static status aim(world *live, const body *centre, error *err) {
    struct radar *scope = live->radar;
    scope->beams.count = 0;
    for (size_t i = 0; scope->window_end >= live->now && i < scope->beacons.count; i++) {
        const beacon *line = &scope->beacons.items[i];
        if (line->centre) {
            TRY(ALLOCATED(ARRAY_ADD(scope->beams, beam_about(live, line, centre)), err));
        }
    }
    return STATUS_OK;
}

static double first_contact(const struct radar *scope, const state_vector *state, double pull) {
    double first = INFINITY;
    for (size_t i = 0; i < scope->beams.count; i++) {
        double time = beam_contact(&scope->beams.items[i], state, pull);
        first = time < first ? time : first;
    }
    return first;
}

status radar_offer(world *live, const vessel *craft, double *look_by, error *err) {
    const vessel_record *record = &craft->record;
    const conic *orbit = &craft->track.orbit;
    layer *about = layer_of(live, craft->track.body);
    *look_by = INFINITY;
    if (!about->covers || record->least_radius > about->covered.most ||
        record->most_radius < about->covered.least) {
        return STATUS_OK;
    }
    TRY(aim(live, craft->track.body, err));
    state_vector state = conic_state_at(orbit, live->now);
    if (isfinite(first_contact(live->radar, &state, blip_pull(orbit, record->least_radius)))) {
        *look_by = live->radar->window_end;
        return STATUS_OK;
    }
    live->radar->lull_step = INT64_MIN;
    return blips_show(&about->blips, craft->id, orbit, record->least_radius, err);
}

bool radar_has(const world *live, const vessel *craft) {
    return live->radar && blips_are_showing(&layer_of(live, craft->track.body)->blips, craft->id);
}

radar_view radar_view_of(const world *live, const vessel *craft) {
    const struct radar *scope = live->radar;
    const vessel_record *record = &craft->record;
    if (!scope || record->anchor.path.type != PATH_CONIC || record->flight) {
        return (radar_view){0};
    }
    int64_t sure = scope->sweep_step < scope->check_step ? scope->sweep_step : scope->check_step;
    if (sure < live->next_step || scope->beacons.count != live->observers.count) {
        return (radar_view){0};
    }
    const conic *orbit = &craft->track.orbit;
    return (radar_view){craft->track.body, conic_state_at(orbit, live->now),
                        blip_pull(orbit, record->least_radius),
                        grid_time(live->save.settings.step, sure) - live->now};
}

bool radar_rules_out(const world *live, const radar_view *view, size_t observer) {
    const beacon *line = view->centre ? &live->radar->beacons.items[observer] : NULL;
    if (!line || !line->centre) {
        return false;
    }
    beam cast = beam_about(live, line, view->centre);
    return isinf(beam_contact(&cast, &view->state, view->pull));
}

static int64_t step_after(const world *live, double wait) {
    return (int64_t)floor((live->now + wait) / live->save.settings.step);
}

static status sweep_batch(world *live, layer *about, const blip_batch *batch, error *err) {
    for (size_t i = 0; i < batch->count; i++) {
        const blip *mark = blip_in(batch, i);
        state_vector state = state_in_blocks(batch->states, i);
        double wait = first_contact(live->radar, &state, mark->pull);
        if (isfinite(wait)) {
            arrival next = {step_after(live, wait), about, mark};
            TRY(ALLOCATED(ARRAY_ADD(live->radar->arrivals, next), err));
        }
    }
    return STATUS_OK;
}

static status sweep_layer(world *live, const body *centre, error *err) {
    layer *about = layer_of(live, centre);
    if (about->covers && !neighbours_are_possible(live, centre)) {
        clear_layer(about);
    }
    size_t count = conic_table_count(&about->blips.shown);
    if (count == 0) {
        return STATUS_OK;
    }
    TRY(aim(live, centre, err));
    blip_batch batch = {0};
    while (blips_place_next(&about->blips, live->def.simd, live->now, &batch)) {
        TRY(sweep_batch(live, about, &batch, err));
    }
    size_t effort = count * (1 + live->radar->beams.count / BEAMS_A_BLIP_OF_WORK);
    live->work_left -= (int64_t)(effort / BLIPS_A_UNIT_OF_WORK);
    return STATUS_OK;
}

static int later_first(const void *a, const void *b) {
    int64_t first = ((const arrival *)a)->step, second = ((const arrival *)b)->step;
    return (first < second) - (first > second);
}

static status sweep(world *live, error *err) {
    struct radar *scope = live->radar;
    double window = LONGEST_WINDOW;
    TRY(ALLOCATED(ARRAY_RESIZE(scope->beacons, live->observers.count), err));
    for (size_t i = 0; i < live->observers.count; i++) {
        scope->beacons.items[i] = beacon_along(&live->observers.items[i]->track, live->now);
        window = fmin(window, beacon_lifetime(&scope->beacons.items[i]));
    }
    scope->window_end = live->now + window;
    scope->sweep_step = step_after(live, window);
    scope->arrivals.count = 0;
    for (size_t i = 0; i < scope->layers.count; i++) {
        TRY(sweep_layer(live, &live->planets.bodies.items[i], err));
    }
    if (scope->arrivals.count > 1) {
        qsort(scope->arrivals.items, scope->arrivals.count, sizeof(arrival), later_first);
    }
    return STATUS_OK;
}

/* Where all are far from observers that coast, as between planets, sweeps can stop for days. */
static void seek_lull(world *live) {
    struct radar *scope = live->radar;
    if (scope->arrivals.count > 0 || live->awake.count > 0 || live->now < scope->lull_due) {
        return;
    }
    double least = SHORTEST_LULL * (double)live->observers.count * (scope->window_end - live->now);
    double wait = TIME_LIMIT;
    for (size_t i = 0; i < scope->layers.count; i++) {
        for (size_t k = 0; wait >= least && k < live->observers.count; k++) {
            blip_watch seen = {&live->observers.items[k]->track, live->now,
                               live->save.settings.rails_range.load};
            wait = fmin(wait, blips_time_outside(&scope->layers.items[i].blips,
                                                 &live->planets.bodies.items[i], seen, least));
        }
    }
    scope->lull_due = live->now + least;
    scope->lull_step = wait >= least ? step_after(live, wait) : INT64_MIN;
}

/* Returns whether every observer is near its beacon. */
static bool check_beacons(world *live) {
    struct radar *scope = live->radar;
    double wait = scope->beacons.count == live->observers.count ? LONGEST_WINDOW : -1;
    for (size_t i = 0; wait >= 0 && i < scope->beacons.count; i++) {
        const track *path = &live->observers.items[i]->track;
        wait = fmin(wait, beacon_holds_for(&scope->beacons.items[i], path, live->now));
        live->work_left -= WORK_OF_A_LOOK;
    }
    scope->check_step = step_after(live, wait);
    return wait >= 0;
}

int64_t radar_next_step(const world *live) {
    const struct radar *scope = live->radar;
    bool idle = true;
    for (size_t i = 0; scope && idle && i < scope->layers.count; i++) {
        idle = conic_table_count(&scope->layers.items[i].blips.shown) == 0;
    }
    if (idle) {
        return INT64_MAX;
    }
    int64_t next = scope->sweep_step < scope->check_step ? scope->sweep_step : scope->check_step;
    next = next > scope->lull_step ? next : scope->lull_step;
    size_t count = scope->arrivals.count;
    return count > 0 && scope->arrivals.items[count - 1].step < next
               ? scope->arrivals.items[count - 1].step
               : next;
}

status radar_step(world *live, int64_t index, error *err) {
    const struct radar *scope = live->radar;
    if (scope->sweep_step <= index || (scope->check_step <= index && !check_beacons(live))) {
        TRY(sweep(live, err));
        check_beacons(live);
        seek_lull(live);
    }
    return STATUS_OK;
}

status radar_next_arrival(world *live, int64_t index, vessel **craft, error *err) {
    struct radar *scope = live->radar;
    *craft = NULL;
    while (!*craft && scope->arrivals.count > 0 &&
           scope->arrivals.items[scope->arrivals.count - 1].step <= index) {
        arrival next = scope->arrivals.items[--scope->arrivals.count];
        if (next.mark->entry.listed) {
            blips_hide(&next.from->blips, next.mark->id);
            TRY(residents_find(live, next.mark->id, craft, err));
        }
    }
    return STATUS_OK;
}
