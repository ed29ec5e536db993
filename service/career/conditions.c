/* Each bound of each condition is one bit. The vessel's anchor is cut into stretches within which a
 * bit changes at most once: pages of its ledger, and parts of its integrator's steps. All can hold
 * inside a stretch only if each holds at one end or the other, and the first chance is when the
 * last of those that did not has come to. So a window is found however brief it is. */
#include "service/career/conditions.h"

#include "service/career/search.h"
#include "service/vessel/traits.h"
#include "service/world/grid.h"
#include "service/world/work.h"

enum { MOST_STRETCHES = 4096, WORK_OF_A_STRETCH = 10 };

/* Of an orbit's size, or of a turn: an orbit placed exactly on a bound is within it. */
static const double ORBIT_ROUND_OFF = 1e-12;

typedef uint64_t unmet_bits;

typedef struct trial {
    condition_list conditions;
    track path;
    ledger *book;      /* Null unless an amount that matters can change. */
    pacer *paces;      /* Null unless an orbit that matters can, and the vessel is packed. */
    unmet_bits sought; /* In the search for a turn. */
} trial;

status conditions_check(const world *live, condition_list conditions, error *err) {
    for (size_t i = 0; i < conditions.count; i++) {
        condition_record *condition = &conditions.items[i];
        const body *centre = NULL;
        if (condition->type == CONDITION_RESOURCE) {
            TRY_UNDER(save_require_resource(&live->save, condition->resource, err), err,
                      "/conditions/%zu/resource", i);
            continue;
        }
        TRY_UNDER(planets_find(&live->planets, condition->body, &centre, err), err,
                  "/conditions/%zu/body", i);
        condition->body = centre->name;
    }
    return STATUS_OK;
}

static void add_bit(unmet_bits *bits, bool unmet) {
    *bits = *bits << 1 | unmet;
}

static void add_bounds(unmet_bits *bits, const bounds_record *bounds, double value, double slack) {
    if (bounds) {
        add_bit(bits, value + slack < bounds->min);
        add_bit(bits, value - slack > bounds->max);
    }
}

static void judge_orbit(const track *path, const condition_record *wanted, double time,
                        unmet_bits *bits) {
    const body *centre = path->body;
    const path_record *anchored = &path->anchor->path;
    bool varies = anchored->type == PATH_INTEGRATED;
    state_vector state = varies ? track_state(path, time) : anchored->state;
    conic orbit = conic_from_state(centre->gm, state, 0);
    double low = conic_periapsis(&orbit), high = conic_apoapsis(&orbit);
    double slack = ORBIT_ROUND_OFF * vec3_length(state.position);
    vec3 pole = quat_unrotate(centre->equator, vec3_cross(state.position, state.velocity));
    add_bit(bits, !(low >= fmax(centre->radius, centre->air_radius)));
    add_bit(bits, !(high < centre->soi));
    add_bounds(bits, wanted->periapsis_altitude, low - centre->radius, slack);
    add_bounds(bits, wanted->apoapsis_altitude, high - centre->radius, slack);
    add_bounds(bits, wanted->inclination_deg, degrees(atan2(hypot(pole.x, pole.y), pole.z)),
               ORBIT_ROUND_OFF * 360);
    add_bounds(bits, wanted->eccentricity, isinf(high) ? 1 : (high - low) / (high + low),
               ORBIT_ROUND_OFF);
}

/* As a state reports it. */
static double amount_at(const trial *work, const char *resource, double time) {
    const anchor_record *anchor = work->path.anchor;
    const stock_record *stock = stocks_find(anchor->resources, resource);
    if (!stock || !work->book) {
        return stock ? stock->amount : 0;
    }
    const pool_state *states = ledger_at(work->book, time).pools;
    double sum = 0;
    for (size_t i = 0; i < anchor->economy->pools.count; i++) {
        const pool_record *pool = &anchor->economy->pools.items[i];
        sum += text_equal(pool->resource, resource) ? fmax(0, states[i].amount - pool->spent) : 0;
    }
    return fmin(sum, stock->capacity);
}

static unmet_bits judge(const trial *work, double time) {
    unmet_bits bits = 0;
    for (size_t i = 0; i < work->conditions.count; i++) {
        const condition_record *condition = &work->conditions.items[i];
        if (condition->type == CONDITION_ORBIT) {
            judge_orbit(&work->path, condition, time, &bits);
        } else if (condition->type == CONDITION_RESOURCE) {
            add_bounds(&bits, condition->amount, amount_at(work, condition->resource, time), 0);
        }
    }
    return bits;
}

/* Returns false if the condition cannot hold at any time on this anchor. */
static bool is_possible(const condition_record *condition, const anchor_record *anchor) {
    if (condition->type == CONDITION_RESOURCE) {
        const stock_record *stock = stocks_find(anchor->resources, condition->resource);
        return !(condition->amount->min > (stock ? stock->capacity : 0));
    }
    path_kind type = anchor->path.type;
    bool stands = type != PATH_NOWHERE && footing_is_firm(anchor_footing(anchor));
    bool flies = !stands && (type == PATH_CONIC || type == PATH_INTEGRATED || type == PATH_LINEAR);
    return text_equal(condition->body, anchor->path.body) &&
           (condition->type == CONDITION_LANDED ? stands : flies);
}

static bool can_change(const economy_record *economy, const char *resource) {
    for (size_t i = 0; economy && i < economy->pools.count; i++) {
        if (economy->pools.items[i].spent > 0) {
            return true;
        }
    }
    for (size_t i = 0; economy && i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        for (size_t k = 0; k < process->flows.count; k++) {
            if (text_equal(economy->pools.items[process->flows.items[k].pool].resource, resource)) {
                return true;
            }
        }
    }
    return false;
}

/* The trial has a track and a ledger of its own, so the vessel's are left where they are. */
static status prepare(const world *live, const vessel_record *record, trial *work, arena *memory,
                      error *err) {
    const anchor_record *anchor = &record->anchor;
    TRY(track_of(&live->planets, anchor, &work->path, memory, err));
    work->path.flight = record->flight;
    for (size_t i = 0; i < work->conditions.count; i++) {
        const condition_record *condition = &work->conditions.items[i];
        if (condition->type == CONDITION_ORBIT && anchor->dynamics && !record->flight) {
            TRY(ARENA_NEW(memory, work->paces, 1, err));
            TRY(pacer_open(&live->planets, anchor, work->paces, memory, err));
        } else if (condition->type == CONDITION_RESOURCE && !work->book &&
                   can_change(anchor->economy, condition->resource)) {
            TRY(ledger_open(anchor->economy, &work->path, &work->book, memory, err));
        }
    }
    return STATUS_OK;
}

static double end_of_stretch(const trial *work, double time, double until) {
    double end = work->book ? ledger_at(work->book, time).end : INFINITY;
    end = work->paces ? fmin(end, pacer_next(work->paces, time)) : end;
    return end > time ? fmin(end, until) : until;
}

static bool has_sought(void *context, double time) {
    const trial *work = context;
    return (judge(work, time) & work->sought) == 0;
}

static double search(world *live, trial *work, double until) {
    double time = live->now;
    unmet_bits unmet = judge(work, time);
    for (int i = 0; unmet != 0 && i < MOST_STRETCHES; i++) {
        if (time >= until) {
            return INFINITY;
        }
        double end = end_of_stretch(work, time, until);
        unmet_bits later = judge(work, end);
        live->work_left -= WORK_OF_A_STRETCH;
        if ((unmet & later) == 0) {
            work->sought = unmet;
            end = search_turn(has_sought, work, time, end);
            later = judge(work, end);
        }
        time = end;
        unmet = later;
    }
    return time;
}

status conditions_next_time(world *live, condition_list conditions, const vessel_record *record,
                            double *time, error *err) {
    bool possible = record->anchor.path.type != PATH_WRECK && !record->docked_to;
    for (size_t i = 0; possible && i < conditions.count; i++) {
        possible = is_possible(&conditions.items[i], &record->anchor);
    }
    *time = INFINITY;
    if (!possible) {
        return STATUS_OK;
    }
    double next_step = grid_time(live->save.settings.step, live->next_step);
    double until = fmin(record->next.time, record->flight ? next_step : TIME_LIMIT);
    trial work = {.conditions = conditions};
    arena scratch = {0};
    status result = prepare(live, record, &work, &scratch, err);
    if (result == STATUS_OK) {
        *time = search(live, &work, until);
    }
    arena_release(&scratch);
    return result;
}
