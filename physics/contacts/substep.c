/* Colours the constraints so that no two of a colour share a body, and takes the substeps. A colour
 * depends only on the earlier constraints of the same two bodies, and each body meets its
 * constraints in order of colour, so lanes, threads and batches change no bit. */
#include "physics/contacts/builds.h"
#include "physics/contacts/scratch.h"

enum {
    COLOUR_COUNT = 64,
    LEFT_OVER = COLOUR_COUNT, /* Those that found no colour: a block each, and one thread. */
    BOUNCE_PASSES = 8,
    CONSTRAINTS_A_TASK = 64,
    BODIES_A_TASK = 512
};

/* [s] Load passes one contact a sweep, and a pile twenty deep needs substeps this short to keep its
 * overlaps to a few millimetres. */
static const double SUBSTEP_DURATION = 0.0025;
enum { FEWEST_SUBSTEPS = 4, MOST_SUBSTEPS = 64 };

typedef struct substepper {
    const contact_kernel *kernel;
    thread_pool *pool;
    size_t width;
    block_work work;
    size_t starts[LEFT_OVER + 2]; /* Each colour's first block. */
} substepper;

static int substep_count(double duration) {
    return (int)fmin(fmax(round(duration / SUBSTEP_DURATION), FEWEST_SUBSTEPS), MOST_SUBSTEPS);
}

static uint32_t take_colour(contact_body *first, contact_body *second) {
    uint64_t used = first->scratch | second->scratch;
    if (used == UINT64_MAX) {
        return LEFT_OVER;
    }
    uint64_t bit = ~used & (used + 1);
    first->scratch |= first->moves ? bit : 0;
    second->scratch |= second->moves ? bit : 0;
    return (uint32_t)__builtin_ctzll(bit);
}

static bool colour(substepper *run, const contact_batch *batch, contact_scratch *scratch) {
    size_t slots[LEFT_OVER + 1] = {0};
    if (!ARRAY_RESIZE(scratch->indices, batch->constraint_count)) {
        return false;
    }
    for (size_t i = 0; i < batch->member_count; i++) {
        batch->bodies[batch->members[i]].scratch = 0;
    }
    for (size_t i = 0; i < batch->constraint_count; i++) {
        const uint32_t *ends = batch->constraints[i].bodies;
        scratch->indices.items[i] = take_colour(&batch->bodies[ends[0]], &batch->bodies[ends[1]]);
        slots[scratch->indices.items[i]]++;
    }
    for (size_t hue = 0; hue <= LEFT_OVER; hue++) {
        size_t blocks = hue == LEFT_OVER ? slots[hue] : (slots[hue] + run->width - 1) / run->width;
        run->starts[hue + 1] = run->starts[hue] + blocks;
        slots[hue] = run->starts[hue] * run->width;
    }
    size_t block_count = run->starts[LEFT_OVER + 1];
    if (!ARRAY_RESIZE(scratch->order, block_count * run->width) ||
        !ARRAY_RESERVE(scratch->manifolds, block_count * run->kernel->block_size)) {
        return false;
    }
    for (size_t i = 0; i < scratch->order.count; i++) {
        scratch->order.items[i] = NO_CONSTRAINT;
    }
    for (size_t i = 0; i < batch->constraint_count; i++) {
        uint32_t hue = scratch->indices.items[i];
        scratch->order.items[slots[hue]] = (uint32_t)i;
        slots[hue] += hue == LEFT_OVER ? run->width : 1;
    }
    run->work = (block_work){.batch = batch,
                             .order = scratch->order.items,
                             .blocks = scratch->manifolds.items,
                             .substeps = substep_count(batch->duration)};
    return true;
}

static void run_blocks(substepper *run, thread_pool *pool, block_pass pass, size_t first,
                       size_t end) {
    run->work.pass = pass;
    run->work.offset = first;
    if (end > first) {
        parallel_for(pool, end - first, CONSTRAINTS_A_TASK / run->width, run->kernel->run,
                     &run->work);
    }
}

static void run_colours(substepper *run, block_pass pass) {
    for (size_t hue = 0; hue <= LEFT_OVER; hue++) {
        run_blocks(run, hue == LEFT_OVER ? NULL : run->pool, pass, run->starts[hue],
                   run->starts[hue + 1]);
    }
}

static void add_twist(twist *sum, double factor, const twist *rate) {
    sum->velocity = vec3_add_scaled(sum->velocity, factor, rate->velocity);
    sum->angular_velocity = vec3_add_scaled(sum->angular_velocity, factor, rate->angular_velocity);
}

static void accelerate(void *context, size_t first, size_t end, size_t worker) {
    const block_work *work = context;
    const contact_batch *batch = work->batch;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        contact_body *body = &batch->bodies[batch->members[i]];
        add_twist(&body->velocity, batch->duration / work->substeps, &body->acceleration);
    }
}

static void move(void *context, size_t first, size_t end, size_t worker) {
    const block_work *work = context;
    const contact_batch *batch = work->batch;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        contact_body *body = &batch->bodies[batch->members[i]];
        add_twist(&body->shift, batch->duration / work->substeps, &body->velocity);
    }
}

static bool any_bounce(const contact_batch *batch) {
    for (size_t i = 0; i < batch->constraint_count; i++) {
        if (batch->constraints[i].restitution > 0) {
            return true;
        }
    }
    return false;
}

bool contacts_substep(const contact_batch *batch, simd_level simd, thread_pool *pool,
                      contact_scratch *scratch) {
    static const contact_kernel *const BUILDS[SIMD_LEVEL_COUNT] = {
        &CONTACT_KERNEL_SCALAR, &CONTACT_KERNEL_SSE2, &CONTACT_KERNEL_AVX2};
    substepper run = {.kernel = BUILDS[simd], .pool = pool, .width = simd_lane_count(simd)};
    if (!colour(&run, batch, scratch)) {
        return false;
    }
    run_blocks(&run, pool, PASS_LOAD, 0, run.starts[LEFT_OVER + 1]);
    for (int i = 0; i < run.work.substeps; i++) {
        parallel_for(pool, batch->member_count, BODIES_A_TASK, accelerate, &run.work);
        run_colours(&run, PASS_WARM);
        run_colours(&run, PASS_PUSH);
        parallel_for(pool, batch->member_count, BODIES_A_TASK, move, &run.work);
        run_colours(&run, PASS_RELAX);
    }
    for (int i = any_bounce(batch) ? BOUNCE_PASSES : 0; i > 0; i--) {
        run_colours(&run, PASS_BOUNCE);
    }
    run_blocks(&run, pool, PASS_STORE, 0, run.starts[LEFT_OVER + 1]);
    return true;
}
