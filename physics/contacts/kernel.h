/* The law of law.h, for a block. A constraint's points press one after another, and then grip all
 * at once, each within its own cone. */
#ifndef PHYSICS_CONTACTS_KERNEL_H
#define PHYSICS_CONTACTS_KERNEL_H

#include "physics/contacts/packing.h"

/* Points that grip at once would overshoot, so each takes only its share of the pressure, times
 * this. Anything under 2 converges. */
#define GRIP_BOLDNESS 1.8F

/* Added to what may be zero and is divided by. */
#define NEXT_TO_NOTHING 1e-30F

enum {
    PLACE_OF_GAIN = offsetof(packed_body, gain) / sizeof(float),
    PLACE_OF_SHIFT = offsetof(packed_body, shift) / sizeof(float)
};

LANES_INLINE screw side_gather(const block_side *side, int place) {
    return (screw){svec_gather(side->sources, place + ROW_LINEAR),
                   svec_gather(side->sources, place + ROW_ANGULAR)};
}

LANES_INLINE void side_scatter(const block_side *side, screw gain) {
    svec_scatter(side->results, PLACE_OF_GAIN + ROW_LINEAR, gain.linear);
    svec_scatter(side->results, PLACE_OF_GAIN + ROW_ANGULAR, gain.angular);
}

/* Sets the gaps to what they are after that many substeps' moves. */
LANES_INLINE void block_measure(contact_block *packed, int moves) {
    singles count = singles_of((float)moves);
    screw moved = screw_add(block_relative(packed, side_gather(&packed->sides[0], PLACE_OF_SHIFT),
                                           side_gather(&packed->sides[1], PLACE_OF_SHIFT)),
                            (screw){svec_scale(count, packed->approach.linear),
                                    svec_scale(count, packed->approach.angular)});
    EACH_POINT(i) {
        packed->points[i].gap =
            packed->points[i].first_gap + point_parting(&packed->points[i], moved);
    }
}

/* A point would have the pressure `wanted` - `mass` × its parting speed, up to `most`. */
typedef struct demand {
    singles wanted, mass, most;
} demand;

/* `easing` is the share of an overlap that is pushed out in a substep. */
LANES_INLINE demand point_demand(const block_point *point, block_pass pass, float easing) {
    const singles zero = singles_of(0), gap = point->gap, pressure = point->impulse.z;
    if (pass == PASS_BOUNCE) {
        singles struck = singles_min(point->rebound, point->total.z);
        singles mass = singles_if_less(zero, struck, point->firm_mass, zero);
        return (demand){pressure + mass * point->rebound, mass, pressure + point->allowance};
    }
    if (pass == PASS_RELAX) {
        return (demand){pressure - point->firm_mass * singles_max(gap, zero), point->firm_mass,
                        singles_if_less(point->foresight, gap, pressure, point->allowance)};
    }
    singles push = singles_max(easing * gap, singles_of((float)-MOST_PUSH_OUT));
    singles mass = singles_if_less(zero, gap, point->firm_mass, point->soft_mass);
    singles room = singles_if_less(zero, gap, gap, push + point->softness * pressure);
    return (demand){pressure - mass * room, mass, point->allowance};
}

/* Returns the sum of the changes, as does the next. */
LANES_INLINE svec block_press(contact_block *packed, screw motion, block_pass pass, float easing) {
    singles changes[MOST_TOUCH_POINTS];
    EACH_POINT(i) {
        block_point *point = &packed->points[i];
        demand asked = point_demand(point, pass, easing);
        singles pressure = asked.wanted - asked.mass * point_parting(point, motion);
#pragma GCC unroll 3
        for (int earlier = 0; earlier < i; earlier++) {
            pressure -= asked.mass * point->nudges[earlier] * changes[earlier];
        }
        pressure = singles_min(singles_max(pressure, singles_of(0)), asked.most);
        changes[i] = pressure - point->impulse.z;
        point->impulse.z = pressure;
        if (pass == PASS_BOUNCE) {
            point->total.z += changes[i];
            point->allowance -= changes[i];
        }
    }
    return sum_pressures(packed->points, changes);
}

LANES_INLINE svec block_grip(contact_block *packed, svec sliding) {
    singles load = singles_of(NEXT_TO_NOTHING), x[MOST_TOUCH_POINTS], y[MOST_TOUCH_POINTS];
    EACH_POINT(i) {
        load += packed->points[i].impulse.z;
    }
    singles boldness = GRIP_BOLDNESS / load;
    EACH_POINT(i) {
        block_point *point = &packed->points[i];
        svec old = point->impulse;
        singles mass = point->sliding_mass * singles_min(boldness * old.z, singles_of(1));
        singles grip_x = old.x - mass * (sliding.x - sliding.z * point->y);
        singles grip_y = old.y - mass * (sliding.y + sliding.z * point->x);
        singles size = singles_sqrt(grip_x * grip_x + NEXT_TO_NOTHING + grip_y * grip_y);
        singles kept = singles_min(packed->friction * old.z / size, singles_of(1));
        point->impulse.x = kept * grip_x;
        point->impulse.y = kept * grip_y;
        x[i] = point->impulse.x - old.x;
        y[i] = point->impulse.y - old.y;
    }
    return sum_grips(packed->points, x, y);
}

/* Gives the impulses to the first body, and their opposite to the second. */
LANES_INLINE void block_give(const contact_block *packed, const screw gains[2], svec pressed,
                             svec gripped) {
    const block_side *sides = packed->sides;
    screw impulse = block_impulse(packed, pressed, gripped);
    side_scatter(&sides[0], screw_add(gains[0], side_response(&sides[0], impulse)));
    side_scatter(&sides[1], screw_subtract(gains[1], side_response(&sides[1], impulse)));
}

LANES_INLINE void block_warm(const contact_block *packed) {
    const screw gains[] = {side_gather(&packed->sides[0], PLACE_OF_GAIN),
                           side_gather(&packed->sides[1], PLACE_OF_GAIN)};
    singles x[MOST_TOUCH_POINTS], y[MOST_TOUCH_POINTS], z[MOST_TOUCH_POINTS];
    EACH_POINT(i) {
        x[i] = packed->points[i].impulse.x;
        y[i] = packed->points[i].impulse.y;
        z[i] = packed->points[i].impulse.z;
    }
    block_give(packed, gains, sum_pressures(packed->points, z), sum_grips(packed->points, x, y));
}

LANES_INLINE void block_end_substep(contact_block *packed) {
    EACH_POINT(i) {
        block_point *point = &packed->points[i];
        point->total = svec_add(point->total, point->impulse);
        point->allowance -= point->impulse.z;
    }
}

/* What a block's solve carries from one stage to the next. */
typedef struct block_progress {
    screw gains[2], motion;
    svec pressed, sliding, gripped;
} block_progress;

/* One block's solve is a long chain, each link of which waits for the last. So all the blocks are
 * taken through one short stage before the next, and the processor overlaps them. */
LANES_INLINE void blocks_solve(contact_block *blocks, size_t count, block_pass pass,
                               const block_work *work) {
    const float easing = (float)(work->spring.push_rate * work->substep);
    block_progress all[BLOCKS_A_TASK];
    for (size_t i = 0; pass == PASS_RELAX && i < count; i++) {
        block_measure(&blocks[i], work->moves);
    }
    for (size_t i = 0; i < count; i++) {
        screw *gains = all[i].gains;
        gains[0] = side_gather(&blocks[i].sides[0], PLACE_OF_GAIN);
        gains[1] = side_gather(&blocks[i].sides[1], PLACE_OF_GAIN);
        all[i].motion =
            screw_add(blocks[i].approach, block_relative(&blocks[i], gains[0], gains[1]));
    }
    for (size_t i = 0; i < count; i++) {
        all[i].pressed = block_press(&blocks[i], all[i].motion, pass, easing);
        all[i].sliding = svec_add(sliding_of(all[i].motion),
                                  smat_apply_transposed(&blocks[i].drag, all[i].pressed));
    }
    for (size_t i = 0; i < count; i++) {
        all[i].gripped = pass == PASS_BOUNCE ? (svec){.x = singles_of(0)}
                                             : block_grip(&blocks[i], all[i].sliding);
    }
    for (size_t i = 0; i < count; i++) {
        block_give(&blocks[i], all[i].gains, all[i].pressed, all[i].gripped);
        if (pass == PASS_RELAX) {
            block_end_substep(&blocks[i]);
        }
    }
}

/* Each pass is spelt out so that it is compiled on its own. */
static inline void blocks_run(void *context, size_t first, size_t end, size_t worker) {
    const block_work *work = context;
    contact_block *blocks = (contact_block *)work->blocks + work->offset + first;
    const uint32_t *order = work->order + (work->offset + first) * SINGLE_COUNT;
    size_t count = end - first;
    (void)worker;
    switch (work->pass) {
    case PASS_LOAD:
        for (size_t i = 0; i < count; i++) {
            block_load(&blocks[i], work, order + i * SINGLE_COUNT);
        }
        break;
    case PASS_WARM:
        for (size_t i = 0; i < count; i++) {
            block_warm(&blocks[i]);
        }
        break;
    case PASS_PUSH:
        blocks_solve(blocks, count, PASS_PUSH, work);
        break;
    case PASS_RELAX:
        blocks_solve(blocks, count, PASS_RELAX, work);
        break;
    case PASS_BOUNCE:
        blocks_solve(blocks, count, PASS_BOUNCE, work);
        break;
    case PASS_STORE:
        for (size_t i = 0; i < count; i++) {
            block_store(&blocks[i], work, order + i * SINGLE_COUNT);
        }
    }
}

#endif
