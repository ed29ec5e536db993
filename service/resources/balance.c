/* Strikes a balance: starts everything at full speed, and settles the junctions in sweeps up and
 * down the flow until none changes. */
#include "service/resources/balance_loops.h"

#include <math.h>

enum {
    MOST_SWEEPS = 512,
    BOLD_SWEEPS = 32, /* After these, junctions are taken to be overshooting each other. */
    SWEEPS_A_LOOP_SOLVE = 4,
    CAUTIOUS_SWEEPS_A_LOOP_SOLVE = 32,
    MOST_LIFTS = 4,
    GENTLE_CURBS = 32,
    TAPS_A_UNIT_OF_WORK = 8
};

/* Settling leaves a little more than its tolerance, and that must not read as a flow. */
#define NEGLIGIBLE_NET (16 * BALANCE_TOLERANCE)

status balance_open(const economy_record *economy, balance **opened, arena *memory, error *err) {
    balance *scales = NULL;
    TRY(ARENA_NEW(memory, scales, 1, err));
    scales->economy = economy;
    TRY(balance_lay_out(scales, memory, err));
    TRY(balance_loops_open(scales, memory, err));
    *opened = scales;
    return STATUS_OK;
}

static void reset_junctions(balance *scales, const pool_bounds *bounds) {
    for (size_t i = 0; i < scales->junctions.count; i++) {
        junction *each = &scales->junctions.items[i];
        *each = (junction){.taps = each->taps,
                           .tap_count = each->tap_count,
                           .piped = each->piped,
                           .bounds = {true, true},
                           .stage = JUNCTION_FREE,
                           .stale = true};
    }
    for (size_t i = 0; i < scales->economy->pools.count; i++) {
        pool_bounds *joint = &scales->junctions.items[scales->junction_of[i]].bounds;
        joint->empty &= bounds[i].empty;
        joint->full &= bounds[i].full;
    }
}

/* Adds what the processes would do at full speed to their junctions. Returns the sum of it all. */
static double weigh_processes(balance *scales, const double *exposures) {
    double total = 0;
    for (size_t i = 0; i < scales->economy->processes.count; i++) {
        mover *process = &scales->movers.items[i];
        process->top_speed = process->blocked ? 0 : exposures[i];
        for (const tap *each = process->taps; each < process->taps + process->tap_count; each++) {
            junction *tapped = &scales->junctions.items[each->junction];
            double flow = fabs(each->rate) * process->top_speed;
            double *made = each->dumped ? &tapped->excess : &tapped->supply;
            *(each->rate < 0 ? &tapped->demand : made) += flow;
            total += flow;
        }
    }
    return total;
}

/* Carries demand up the ducts and supply down them. Where ducts part and meet again it is counted
 * twice, so `most` keeps it from growing without bound. */
static void weigh_ducts(balance *scales, double most) {
    junction *all = scales->junctions.items;
    size_t count = scales->junctions.count;
    for (size_t i = 0; i < count; i++) {
        junction *source = &all[i], *target = &all[count - 1 - i];
        for (size_t k = 0; source->piped && k < source->tap_count; k++) {
            const mover *out = &scales->movers.items[source->taps[k]->mover];
            if (out->duct && source->taps[k]->rate < 0) {
                double onward = fmin(all[out->taps[1].junction].demand, out->top_speed);
                source->demand = fmin(source->demand + onward, most);
            }
        }
        for (size_t k = 0; target->piped && k < target->tap_count; k++) {
            const mover *in = &scales->movers.items[target->taps[k]->mover];
            if (in->duct && target->taps[k]->rate > 0) {
                const junction *above = &all[in->taps[0].junction];
                target->supply = fmin(target->supply + fmin(above->supply, in->top_speed), most);
                target->excess = fmin(target->excess + fmin(above->excess, in->top_speed), most);
            }
        }
    }
}

static size_t swept(const balance *scales, int sweep, size_t place) {
    return scales->sweep[sweep % 2 == 0 ? place : scales->junctions.count - 1 - place];
}

/* Returns whether anything changed. */
static bool settle_stale(balance *scales, int sweep) {
    double stride = sweep < BOLD_SWEEPS ? 1 : sqrt(BOLD_SWEEPS / (4.0 * sweep));
    bool changed = false;
    for (size_t i = 0; i < scales->junctions.count; i++) {
        size_t index = swept(scales, sweep, i);
        changed |= scales->junctions.items[index].stale && junction_settle(scales, index, stride);
    }
    return changed;
}

/* A closed loop is settled at any speed, so one that was slowed on the way must be lifted again. */
static bool settle_all(balance *scales) {
    int lifts = 0;
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        int interval = sweep < BOLD_SWEEPS ? SWEEPS_A_LOOP_SOLVE : CAUTIOUS_SWEEPS_A_LOOP_SOLVE;
        if (!settle_stale(scales, sweep)) {
            if (lifts++ == MOST_LIFTS || !balance_loops_solve(scales)) {
                return true;
            }
        } else if ((sweep + 1) % interval == 0) {
            balance_loops_solve(scales);
        }
    }
    return false;
}

/* [1/s] At the movers' final speeds. */
typedef struct traffic {
    double in, dumped, out;
} traffic;

static traffic traffic_of(balance *scales, const junction *subject) {
    traffic sum = {0};
    for (size_t i = 0; i < subject->tap_count; i++) {
        const tap *each = subject->taps[i];
        double *gain = each->dumped ? &sum.dumped : &sum.in;
        *(each->rate < 0 ? &sum.out : gain) +=
            fabs(each->rate) * scales->movers.items[each->mover].speed;
    }
    scales->taps_read += (int64_t)subject->tap_count + 1;
    return sum;
}

/* If the junction is driven past a bound, slows what does it, or stops it. Returns whether so. */
static bool curb(balance *scales, const junction *subject, bool gently) {
    traffic sum = traffic_of(scales, subject);
    double slack = NEGLIGIBLE_NET * (sum.in + sum.dumped + sum.out);
    bool overdrawn = subject->bounds.empty && sum.out > sum.in + sum.dumped + slack;
    if (!overdrawn && !(subject->bounds.full && sum.in > sum.out + slack)) {
        return false;
    }
    double factor = overdrawn ? (sum.in + sum.dumped) / sum.out : sum.out / sum.in;
    for (size_t i = 0; i < subject->tap_count; i++) {
        const tap *each = subject->taps[i];
        if (!each->dumped && (each->rate < 0) == overdrawn) {
            scales->movers.items[each->mover].speed *= gently ? factor : 0;
        }
    }
    return true;
}

/* Makes an unsettled balance safe. It ends, since each sweep after the gentle ones stops a mover.
 */
static void curb_all(balance *scales) {
    bool curbed = true;
    for (int sweep = 0; curbed; sweep++) {
        curbed = false;
        for (size_t i = 0; i < scales->junctions.count; i++) {
            const junction *each = &scales->junctions.items[swept(scales, sweep, i)];
            curbed |= curb(scales, each, sweep < GENTLE_CURBS);
        }
    }
}

static double net_rate(balance *scales, const junction *subject) {
    traffic sum = traffic_of(scales, subject);
    double net = sum.in + sum.dumped - sum.out;
    bool stopped = net < 0 ? subject->bounds.empty : subject->bounds.full;
    return stopped || fabs(net) <= NEGLIGIBLE_NET * (sum.in + sum.dumped + sum.out) ? 0 : net;
}

static bool can_follow(pool_bounds bounds, double rate) {
    return rate < 0 ? !bounds.empty : rate > 0 && !bounds.full;
}

/* The pools of a ring share its net flow by their capacities. */
static void spread_rates(balance *scales, const pool_bounds *bounds, double *rates) {
    const pool_list *pools = &scales->economy->pools;
    for (size_t i = 0; i < scales->junctions.count; i++) {
        scales->junctions.items[i].rate = net_rate(scales, &scales->junctions.items[i]);
    }
    for (size_t i = 0; i < pools->count; i++) {
        junction *joint = &scales->junctions.items[scales->junction_of[i]];
        joint->open_capacity += can_follow(bounds[i], joint->rate) ? pools->items[i].capacity : 0;
    }
    for (size_t i = 0; i < pools->count; i++) {
        const junction *joint = &scales->junctions.items[scales->junction_of[i]];
        rates[i] = can_follow(bounds[i], joint->rate)
                       ? joint->rate * (pools->items[i].capacity / joint->open_capacity)
                       : 0;
    }
}

bool balance_solve(balance *scales, const pool_bounds *bounds, const double *exposures,
                   const balance_result *result) {
    reset_junctions(scales, bounds);
    weigh_ducts(scales, weigh_processes(scales, exposures));
    bool settled = settle_all(scales);
    for (size_t i = 0; i < scales->movers.count; i++) {
        scales->movers.items[i].speed = mover_speed(scales, &scales->movers.items[i]).value;
    }
    if (!settled) {
        curb_all(scales);
    }
    size_t processes = scales->economy->processes.count;
    for (size_t i = 0; i < scales->movers.count; i++) {
        double *speed = i < processes ? &result->shares[i] : &result->flows[i - processes];
        *speed = scales->movers.items[i].speed;
    }
    spread_rates(scales, bounds, result->rates);
    return settled;
}

int64_t balance_work(const balance *scales) {
    return scales->taps_read / TAPS_A_UNIT_OF_WORK;
}
