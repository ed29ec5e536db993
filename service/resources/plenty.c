/* Panels give a pool at least P while lit, all else takes d, and of any L seconds at most
 * lump + share × L are dark. Then the pool loses at most d × lump / (1 - share) on end, and gains
 * over every time longer than P × lump / (P × (1 - share) - d): its memory.
 *
 * Time is cut into blocks of the longest memory. The first two are walked from the origin, and each
 * later one from the start of the block before it, with those pools full. */
#include "service/resources/plenty.h"

#include <math.h>

#include "schema/base/duration.h"

enum { FEWEST_BLOCKS = 4, FIRST_REPLAYED_BLOCK = 2 };

/* Periods. The shortest keeps blocks apart late in time; past the longest, skipping is cheaper. */
static const double SHORTEST_BLOCK = 1, LONGEST_BLOCK = 64;

/* Of a pool, and of the light: kept in hand against round-off. */
static const double RESERVE = 1e-3;

/* [1/s] What flows into one pool while it is neither empty nor full. */
typedef struct pool_budget {
    bool lit; /* A panel feeds it. */
    double supply, drain;
} pool_budget;

struct plenty {
    walk_course *course;
    light_floor light;
    bool known, possible; /* Whether that has been worked out, and allows a proof. */
    pool_budget *budgets;
    double block; /* [s] */
    walk scout;
    double scout_block; /* The number of the one that it is showing, or NaN. */
};

status plenty_open(walk_course *course, plenty **opened, arena *memory, error *err) {
    plenty *proof = NULL;
    TRY(ARENA_NEW(memory, proof, 1, err));
    *opened = proof;
    *proof = (plenty){.course = course, .known = !course->light};
    if (!course->light) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(memory, proof->budgets, course->economy->pools.count, err));
    return walk_open(course, &proof->scout, memory, err);
}

/* Returns whether nothing but its one flow depends on how fast the process runs. */
static bool is_plain_producer(const process_record *process) {
    return process->flows.count == 1 && process->flows.items[0].rate >= 0 &&
           isnan(process->share) && process->need == NEED_NONE;
}

/* Returns whether it stays out of the light's way: a full pool slows it only if that is harmless.
 */
static bool ignores_light(const plenty *proof, const process_record *process) {
    bool follows = process->solar;
    for (size_t i = 0; i < process->flows.count; i++) {
        const flow_record *flow = &process->flows.items[i];
        follows |= proof->budgets[flow->pool].lit && flow->rate > 0 && !flow->dumped;
    }
    return !follows || is_plain_producer(process);
}

/* Marks the lit pools, and returns whether their amounts bear on nothing else until they run out.
 */
static bool isolate_light(plenty *proof) {
    const economy_record *economy = proof->course->economy;
    const process_record *end = economy->processes.items + economy->processes.count;
    bool isolated = true;
    for (const process_record *process = economy->processes.items; process < end; process++) {
        for (size_t i = 0; process->solar && i < process->flows.count; i++) {
            int64_t pool = process->flows.items[i].pool;
            proof->budgets[pool].lit = true;
            isolated &=
                economy->pools.items[pool].mass_per_unit == 0 && !economy->pools.items[pool].locked;
        }
    }
    for (const process_record *process = economy->processes.items; process < end; process++) {
        isolated &= ignores_light(proof, process);
    }
    for (size_t i = 0; i < economy->ducts.count; i++) {
        const duct_record *duct = &economy->ducts.items[i];
        isolated &= !proof->budgets[duct->from].lit && !proof->budgets[duct->to].lit;
    }
    return isolated;
}

static bool is_possible(plenty *proof) {
    if (!proof->known) {
        proof->known = true;
        proof->light = sunlight_floor(proof->course->light);
        proof->possible = proof->light.share < 1 && isolate_light(proof);
    }
    return proof->possible;
}

/* A fixed panel may be turned away, so it counts for nothing. */
static void draw_up_budgets(plenty *proof, const walk *origin) {
    const economy_record *economy = proof->course->economy;
    for (size_t i = 0; i < economy->pools.count; i++) {
        proof->budgets[i].supply = proof->budgets[i].drain = 0;
    }
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        double share = is_plain_producer(process) ? 1 : origin->shares[i];
        for (size_t k = 0; k < process->flows.count; k++) {
            const flow_record *flow = &process->flows.items[k];
            pool_budget *budget = &proof->budgets[flow->pool];
            if (!process->solar) {
                budget->drain -= flow->rate * share;
            } else if (!vec3_is_finite(process->normal)) {
                budget->supply += flow->rate * proof->light.exposure * (1 - RESERVE);
            }
        }
    }
}

/* Returns the time [s] in which the pool is sure to fill, or INFINITY if it may run out first. */
static double memory_of(const light_floor *light, pool_budget budget, double amount,
                        double capacity) {
    double deepest_dip = fmax(budget.drain, 0) * light->lump / (1 - light->share);
    double gain = budget.supply * (1 - light->share) - budget.drain;
    if (!(amount - deepest_dip > RESERVE * capacity && gain > 0)) {
        return INFINITY;
    }
    return (capacity - amount + budget.supply * light->lump) / gain;
}

double plenty_prove(plenty *proof, const walk *origin) {
    if (origin->belied || !is_possible(proof)) {
        return -INFINITY;
    }
    const pool_list *pools = &proof->course->economy->pools;
    double longest = SHORTEST_BLOCK * proof->light.period, steady = INFINITY;
    draw_up_budgets(proof, origin);
    for (size_t i = 0; i < pools->count; i++) {
        double amount = origin->pools[i].amount, capacity = pools->items[i].capacity;
        double rate = origin->rates[i];
        if (proof->budgets[i].lit) {
            longest = fmax(longest, memory_of(&proof->light, proof->budgets[i], amount, capacity));
        } else if (rate != 0) {
            steady = fmin(steady, ((rate > 0 ? capacity : 0) - amount) / rate);
        }
    }
    if (!(longest <= LONGEST_BLOCK * proof->light.period && steady >= FEWEST_BLOCKS * longest)) {
        return -INFINITY;
    }
    proof->block = longest;
    proof->scout_block = NAN;
    /* The last block before any other pool meets a bound is left for the walker. */
    return steady > 2 * TIME_LIMIT ? INFINITY : origin->start + steady - longest;
}

static double block_start(const plenty *proof, const walk *origin, double number) {
    return origin->start + number * proof->block;
}

static double block_holding(const plenty *proof, const walk *origin, double time) {
    double number = floor((time - origin->start) / proof->block);
    number += block_start(proof, origin, number + 1) <= time;
    number -= block_start(proof, origin, number) > time;
    return fmax(number, FIRST_REPLAYED_BLOCK - 1);
}

static void begin_block(plenty *proof, const walk *origin, double number) {
    const pool_list *pools = &proof->course->economy->pools;
    walk *scout = &proof->scout;
    proof->scout_block = number;
    walk_copy(proof->course, origin, scout);
    if (number < FIRST_REPLAYED_BLOCK) {
        return;
    }
    double start = block_start(proof, origin, number - 1);
    for (size_t i = 0; i < pools->count; i++) {
        pool_state *pool = &scout->pools[i];
        double capacity = pools->items[i].capacity;
        bool lit = proof->budgets[i].lit;
        double amount = lit ? capacity : pool->amount + origin->rates[i] * (start - origin->start);
        pool->kept *= lit ? 0 : kept_factor(pool->amount, amount, capacity);
        pool->amount = amount;
    }
    walk_resume(proof->course, scout, start);
}

const walk *plenty_look(plenty *proof, const walk *origin, double time) {
    walk *scout = &proof->scout;
    double number = block_holding(proof, origin, time);
    if (number != proof->scout_block || time < scout->start) {
        begin_block(proof, origin, number);
    }
    while (walk_ends_by(scout, time)) {
        walk_turn(proof->course, scout);
    }
    scout->end = fmin(scout->end, block_start(proof, origin, number + 1));
    return scout;
}
