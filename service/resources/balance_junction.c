/* The rules of flow: how movers follow the junctions' controls, and how a junction sets its own. */
#include "service/resources/balance_model.h"

#include <math.h>

enum { MOST_LEVEL_TRIALS = 100 };

/* A control that has no further to go than this, in position, is not held back. */
#define SHORTEST_STRIDE 1e-6

static linear constant(double value) {
    return (linear){value, value, 0, NO_INDEX};
}

static linear scaled(linear form, double factor) {
    return (linear){form.value * factor, form.offset * factor, form.slope * factor, form.governor};
}

static linear lesser(linear a, linear b) {
    return b.value < a.value ? b : a;
}

static linear greater(linear a, linear b) {
    return b.value > a.value ? b : a;
}

/* Returns `scale` × the junction's level in `stage`. In earlier stages that level is `before`, and
 * in later ones the other end of its range. */
static linear control(const balance *scales, size_t index, junction_stage stage, double before,
                      double scale) {
    const junction *subject = &scales->junctions.items[index];
    if (subject->stage == stage) {
        return (linear){scale * subject->level, 0, scale, index};
    }
    return constant(scale * (subject->stage < stage ? before : 1 - before));
}

static linear process_speed(const balance *scales, const mover *process) {
    linear speed = constant(process->top_speed);
    for (const tap *each = process->taps; each < process->taps + process->tap_count; each++) {
        const junction *tapped = &scales->junctions.items[each->junction];
        junction_stage limiting = each->rate < 0 ? JUNCTION_RATIONED : JUNCTION_CHOKED;
        if (tapped->stage == limiting && !each->dumped) {
            speed = lesser(speed, control(scales, each->junction, limiting, 1, process->top_speed));
        }
    }
    return speed;
}

/* A duct carries the more of what its target pulls and what its source pushes. It is rationed like
 * a process whose full speed is the target's demand, and choked like one at the source's supply. */
static linear duct_speed(const balance *scales, const mover *duct) {
    size_t from = duct->taps[0].junction, to = duct->taps[1].junction;
    const junction *source = &scales->junctions.items[from], *target = &scales->junctions.items[to];
    linear asked = control(scales, to, JUNCTION_PULLING, 1, target->demand);
    linear given =
        control(scales, from, JUNCTION_RATIONED, 0, fmin(target->demand, duct->top_speed));
    linear offered = control(scales, from, JUNCTION_PUSHING, 0, source->supply + source->excess);
    double firm = fmin(source->supply, duct->top_speed);
    linear taken = control(scales, to, JUNCTION_CHOKED, 1, firm);
    if (target->stage != JUNCTION_CHOKED) {
        taken =
            control(scales, to, JUNCTION_VENTING, 1, fmin(source->excess, duct->top_speed - firm));
        taken.value += firm;
        taken.offset += firm;
    }
    return greater(lesser(given, asked), lesser(taken, offered));
}

linear mover_speed(const balance *scales, const mover *subject) {
    if (subject->blocked) {
        return constant(0);
    }
    return subject->duct ? duct_speed(scales, subject) : process_speed(scales, subject);
}

linear tap_flow(balance *scales, const tap *subject) {
    const mover *owner = &scales->movers.items[subject->mover];
    scales->taps_read += (int64_t)owner->tap_count;
    linear flow = scaled(mover_speed(scales, owner), subject->rate);
    if (subject->dumped && scales->junctions.items[subject->junction].stage >= JUNCTION_VENTING) {
        return control(scales, subject->junction, JUNCTION_VENTING, 1, flow.value);
    }
    return flow;
}

bool junction_is_held(const junction *subject) {
    return subject->stage != JUNCTION_FREE && subject->stage != JUNCTION_DRAINING;
}

/* Sets the junction's control, and returns its flows. */
static tally try_control(balance *scales, size_t index, junction_stage stage, double level) {
    junction *subject = &scales->junctions.items[index];
    subject->stage = stage;
    subject->level = level;
    tally sum = {0};
    for (size_t i = 0; i < subject->tap_count; i++) {
        linear flow = tap_flow(scales, subject->taps[i]);
        sum.net += flow.value;
        sum.gross += fabs(flow.value);
        sum.offset += flow.governor == index ? flow.offset : flow.value;
        sum.slope += flow.governor == index ? flow.slope : 0;
    }
    return sum;
}

static bool is_losing(tally sum) {
    return sum.net < -BALANCE_TOLERANCE * sum.gross;
}

static bool is_gaining(tally sum) {
    return sum.net > BALANCE_TOLERANCE * sum.gross;
}

static bool is_even(tally sum) {
    return !is_losing(sum) && !is_gaining(sum);
}

static junction_stage mildest_stage(balance *scales, size_t index) {
    const junction *subject = &scales->junctions.items[index];
    tally untouched = try_control(scales, index, JUNCTION_FREE, 0);
    if (is_losing(untouched)) {
        if (subject->piped && !is_losing(try_control(scales, index, JUNCTION_DRAINING, 0))) {
            return JUNCTION_PULLING;
        }
        return subject->bounds.empty ? JUNCTION_RATIONED : JUNCTION_DRAINING;
    }
    if (!subject->bounds.full || !is_gaining(untouched)) {
        return JUNCTION_FREE;
    }
    if (subject->piped && !is_gaining(try_control(scales, index, JUNCTION_PUSHING, 1))) {
        return JUNCTION_PUSHING;
    }
    return is_gaining(try_control(scales, index, JUNCTION_VENTING, 0)) ? JUNCTION_CHOKED
                                                                       : JUNCTION_VENTING;
}

/* The net flow is monotone and piecewise linear in the level, so Newton's method ends exactly. A
 * bracket gets it over the flat pieces. */
static void find_level(balance *scales, size_t index, junction_stage stage) {
    bool level_drains = stage == JUNCTION_RATIONED || stage == JUNCTION_PUSHING;
    double low = 0, high = 1, level = 0;
    for (int trial = 0; trial < MOST_LEVEL_TRIALS; trial++) {
        tally sum = try_control(scales, index, stage, level);
        if (is_even(sum)) {
            return;
        }
        *(is_gaining(sum) == level_drains ? &low : &high) = level;
        double root = sum.slope == 0 ? low : fmin(-sum.offset / sum.slope, 1);
        level = root > low && (root < high || high == 1) ? root : (low + high) / 2;
    }
}

void junction_disturb(balance *scales, size_t index) {
    const junction *subject = &scales->junctions.items[index];
    for (size_t i = 0; i < subject->tap_count; i++) {
        const mover *owner = &scales->movers.items[subject->taps[i]->mover];
        for (size_t k = 0; k < owner->tap_count; k++) {
            scales->junctions.items[owner->taps[k].junction].stale = true;
        }
    }
}

/* Lays the stages end to end, from -2 (nothing to ration) through 0 (free) to 3 (wholly choked). */
static double position_of(junction_stage stage, double level) {
    const double positions[] = {level - 2, -1, -level, 0, level, 2 - level, 3 - level};
    return positions[stage];
}

static void move_to(junction *subject, double position) {
    if (position < 0) {
        subject->stage = position < -1 ? JUNCTION_RATIONED : JUNCTION_PULLING;
        subject->level = position < -1 ? position + 2 : -position;
    } else if (position <= 1) {
        subject->stage = JUNCTION_PUSHING;
        subject->level = position;
    } else {
        subject->stage = position <= 2 ? JUNCTION_VENTING : JUNCTION_CHOKED;
        subject->level = ceil(position) - position;
    }
}

bool junction_settle(balance *scales, size_t index, double stride) {
    junction *subject = &scales->junctions.items[index];
    subject->stale = false;
    if (!subject->piped && !subject->bounds.empty && !subject->bounds.full) {
        return false;
    }
    junction_stage old_stage = subject->stage;
    double old_level = subject->level;
    junction_stage stage = mildest_stage(scales, index);
    subject->stage = stage;
    bool held = junction_is_held(subject);
    if (stage == old_stage && (!held || is_even(try_control(scales, index, stage, old_level)))) {
        return false;
    }
    if (held) {
        find_level(scales, index, stage);
    }
    junction_disturb(scales, index);
    double from = position_of(old_stage, old_level), to = position_of(stage, subject->level);
    subject->stale = stride < 1 && fabs(to - from) > SHORTEST_STRIDE;
    if (subject->stale) {
        move_to(subject, from + stride * (to - from));
    }
    return true;
}
