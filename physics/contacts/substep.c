/* Colours the constraints so that no two of a colour share a body, and takes the substeps. A colour
 * depends only on the earlier constraints of the same two bodies, and each body meets its
 * constraints in order of colour, so lanes, threads and batches change no bit. */
#include <string.h>

#include "physics/contacts/builds.h"
#include "physics/contacts/scratch.h"

enum {
    COLOUR_COUNT = 64,
    LEFT_OVER = COLOUR_COUNT, /* Those that found no colour: a block each, and one thread. */
    THOROUGH_SWEEPS = 16,     /* With fewer, a blow slips further than if it were converged. */
    BOUNCE_PASSES = 8,
    BODIES_A_TASK = 512
};

/* [s] Load passes one contact a sweep, and a pile twenty deep needs substeps this short to keep its
 * overlaps to a few millimetres. */
static const double SUBSTEP_DURATION = 0.0025;
enum { FEWEST_SUBSTEPS = 4, MOST_SUBSTEPS = 64 };

typedef struct substepper {
    const contact_kernel *kernel;
    thread_pool *pool;
    size_t width, body_count;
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
    run->work.order = scratch->order.items;
    run->work.blocks = scratch->manifolds.items;
    return true;
}

static void run_blocks(substepper *run, block_pass pass, size_t first, size_t end) {
    run->work.pass = pass;
    run->work.offset = first;
    parallel_for(run->pool, end - first, BLOCKS_A_TASK, run->kernel->run, &run->work);
}

static void run_colours(substepper *run, block_pass pass) {
    const size_t *starts = run->starts;
    for (size_t hue = 0; starts[hue] < starts[LEFT_OVER]; hue++) {
        run_blocks(run, pass, starts[hue], starts[hue + 1]);
    }
    for (size_t alone = starts[LEFT_OVER]; alone < starts[LEFT_OVER + 1]; alone++) {
        run_blocks(run, pass, alone, alone + 1);
    }
}

static vec3 take_from_row(const float *row) {
    return (vec3){row[0], row[1], row[2]};
}

static void put_in_row(float *row, vec3 v) {
    memcpy(row, (const float[]){(float)v.x, (float)v.y, (float)v.z, 0}, ROW_ANGULAR * sizeof *row);
}

/* It begins with the first substep's acceleration. */
static void pack_body(packed_body *packed, double substep, const twist *acceleration) {
    put_in_row(packed->gain + ROW_LINEAR, vec3_scale(substep, acceleration->velocity));
    put_in_row(packed->gain + ROW_ANGULAR, vec3_scale(substep, acceleration->angular_velocity));
    memset(packed->shift, 0, sizeof packed->shift);
    memset(packed->before, 0, sizeof packed->before);
}

static bool pack_bodies(substepper *run, const contact_batch *batch, contact_scratch *scratch) {
    if (!ARRAY_RESERVE(scratch->bodies, batch->member_count * sizeof(packed_body))) {
        return false;
    }
    run->work.bodies = (packed_body *)scratch->bodies.items;
    for (size_t i = 0; i < batch->member_count; i++) {
        contact_body *body = &batch->bodies[batch->members[i]];
        if (body->moves) {
            body->scratch = run->body_count++;
            pack_body(&run->work.bodies[body->scratch], run->work.substep, &body->acceleration);
        }
    }
    return true;
}

/* The guess for a substep is the impulses of the last, and its acceleration is the same too. So a
 * body gains again just what it gained then, and no constraint need be visited. */
static void repeat_gains(void *context, size_t first, size_t end, size_t worker) {
    packed_body *bodies = context;
    (void)worker;
    for (packed_body *body = bodies + first; body < bodies + end; body++) {
        for (int i = 0; i < ROW_SIZE; i++) {
            float gain = body->gain[i];
            body->gain[i] += gain - body->before[i];
            body->before[i] = gain;
        }
    }
}

static void move(void *context, size_t first, size_t end, size_t worker) {
    packed_body *bodies = context;
    (void)worker;
    for (packed_body *body = bodies + first; body < bodies + end; body++) {
        for (int i = 0; i < ROW_SIZE; i++) {
            body->shift[i] += body->gain[i];
        }
    }
}

static void unpack_bodies(void *context, size_t first, size_t end, size_t worker) {
    const block_work *work = context;
    const contact_batch *batch = work->batch;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        static const packed_body still;
        contact_body *body = &batch->bodies[batch->members[i]];
        const float *shift = (body->moves ? &work->bodies[body->scratch] : &still)->shift;
        body->shift.velocity = vec3_add_scaled(vec3_scale(batch->duration, body->velocity.velocity),
                                               work->substep, take_from_row(shift + ROW_LINEAR));
        body->shift.angular_velocity =
            vec3_add_scaled(vec3_scale(batch->duration, body->velocity.angular_velocity),
                            work->substep, take_from_row(shift + ROW_ANGULAR));
    }
}

static void take_substep(substepper *run) {
    if (run->work.moves == 0) {
        run_colours(run, PASS_WARM);
    } else {
        parallel_for(run->pool, run->body_count, BODIES_A_TASK, repeat_gains, run->work.bodies);
    }
    for (int left = run->work.batch->thorough ? THOROUGH_SWEEPS : 1; left > 0; left--) {
        run_colours(run, PASS_PUSH);
    }
    parallel_for(run->pool, run->body_count, BODIES_A_TASK, move, run->work.bodies);
    run->work.moves++;
    run_colours(run, PASS_RELAX);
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
    int substeps = substep_count(batch->duration);
    substepper run = {.kernel = BUILDS[simd],
                      .pool = pool,
                      .width = BUILDS[simd]->width,
                      .work = {.batch = batch,
                               .substeps = substeps,
                               .substep = batch->duration / substeps,
                               .spring = contact_spring_over(batch->duration / substeps)}};
    if (!colour(&run, batch, scratch) || !pack_bodies(&run, batch, scratch)) {
        return false;
    }
    run_blocks(&run, PASS_LOAD, 0, run.starts[LEFT_OVER + 1]);
    while (run.work.moves < substeps) {
        take_substep(&run);
    }
    for (int i = any_bounce(batch) ? BOUNCE_PASSES : 0; i > 0; i--) {
        run_colours(&run, PASS_BOUNCE);
    }
    run_blocks(&run, PASS_STORE, 0, run.starts[LEFT_OVER + 1]);
    parallel_for(pool, batch->member_count, BODIES_A_TASK, unpack_bodies, &run.work);
    return true;
}
