#include "service/step/pilot.h"

#include "service/motion/pointing.h"
#include "service/motion/stepping.h"
#include "service/step/levers.h"
#include "service/vessel/posture.h"
#include "service/world/helm.h"
#include "service/world/tanks.h"

/* [rad, rad/s] Within these a hold has settled, and a burn may light. */
static const double SETTLED_ANGLE = 2e-4, SETTLED_SPIN = 1e-4;
static const double ALIGNED_SPIN = 1e-2;

typedef struct cockpit {
    world *live;
    flyer *moved;
    pose at;
    stepping step;
    heading wanted;
    attitude_case now;
} cockpit;

static status measure_supplies(world *live, vessel *craft, error *err) {
    const economy_record *economy = craft->record.anchor.economy;
    step_arrays *step = live->step;
    ledger *book = NULL;
    TRY(craft->detail->pipes ? STATUS_OK : tanks_connect(live, craft, err));
    TRY(ALLOCATED(ARRAY_RESIZE(step->available, craft->detail->pipes->pools.count), err));
    TRY(economy ? vessel_ledger(craft, &book, err) : STATUS_OK);
    const pool_state *pools = book ? ledger_at(book, live->now).pools : NULL;
    for (size_t i = 0; i < step->available.count; i++) {
        step->available.items[i] =
            pools ? fmax(0, pools[i].amount - economy->pools.items[i].spent) : 0;
    }
    return STATUS_OK;
}

static bool gather_offers(stepping *step, const assembly *built, thruster_list thrusters) {
    const thruster_record *next = thrusters.items, *end = next + thrusters.count;
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        const component_type *type = component_type_of(self.record);
        step->thruster = next < end && next->fitting == (int64_t)i ? next++ : NULL;
        if (self.record->active && type->step && !type->step(step, self)) {
            return false;
        }
    }
    return true;
}

static void read_instruments(cockpit *seat, vec3 bias) {
    const vessel *craft = seat->moved->craft;
    const assembly *built = &craft->detail->built;
    const totals_record *totals = &craft->record.anchor.totals;
    const pose *at = &seat->at;
    seat->wanted = helm_heading(craft, at, craft->flight.pilot.bending);
    seat->now =
        (attitude_case){.duration = seat->step.duration,
                        .axes = quat_multiply(at->rotation, seat->wanted.control),
                        .inertia = inertia_turned_tensor(&totals->inertia, at->rotation),
                        .angular_momentum = at->angular_momentum,
                        .frequency = rig_bending_frequency(craft->detail->machinery, totals),
                        .authority = levers_authority(seat->step.banks, seat->wanted.control),
                        .bias = quat_rotate(at->rotation, bias)};
    if (posture_is_moving(built)) {
        seat->now.flex =
            vec3_subtract(built->links[seat->wanted.island].angular_velocity,
                          inertia_velocity(&totals->inertia, at->rotation, at->angular_momentum));
    }
}

static void judge_hold(cockpit *seat, double angle, double spin) {
    flyer *moved = seat->moved;
    burn_record *burn = &moved->craft->record.helm->burn;
    moved->steering = angle > SETTLED_ANGLE || spin > SETTLED_SPIN;
    if (burn->phase == BURN_TURNING && angle <= ALIGNED_ANGLE && spin <= ALIGNED_SPIN) {
        burn->phase = BURN_READY;
    }
}

/* A hold leaves a vessel alone while it stands on the ground, or has nothing to turn it with. */
static vec3 hold_attitude(cockpit *seat) {
    vessel *craft = seat->moved->craft;
    const anchor_record *anchor = &craft->record.anchor;
    bool stands = footing_is_firm(anchor_footing(anchor));
    if (!helm_has_aim(craft->record.helm) || stands || vec3_is_zero(seat->now.authority)) {
        bool waits = craft->record.helm->burn.phase == BURN_TURNING && !stands;
        judge_hold(seat, waits ? INFINITY : 0, 0);
        return attitude_by_hand(&craft->flight.pilot, &seat->now, (vec3){0, 0, 0});
    }
    vec3 turn = heading_error(&seat->wanted), spin = pointing_spin(seat->wanted.frame, &seat->at);
    vec3 own =
        inertia_velocity(&anchor->totals.inertia, seat->at.rotation, seat->at.angular_momentum);
    judge_hold(seat, vec3_length(turn), vec3_distance(own, spin));
    return attitude_hold(&craft->flight.pilot, &seat->now, turn, spin);
}

static bool steer(cockpit *seat) {
    flyer *moved = seat->moved;
    vessel *craft = moved->craft;
    const helm_record *helm = craft->record.helm;
    const anchor_record *anchor = &craft->record.anchor;
    bool by_hand = helm_has_stick(helm, seat->live->now - seat->step.duration / 2);
    vec3 torque = by_hand && !vec3_is_zero(helm->rotate)
                      ? attitude_by_hand(&craft->flight.pilot, &seat->now, helm->rotate)
                      : hold_attitude(seat);
    wrench wanted = {.torque = quat_unrotate(seat->at.rotation, torque)};
    if (by_hand) {
        wanted.force = levers_translation(seat->step.banks, seat->wanted.control, helm->translate);
        moved->steering = true;
    }
    vec3 moments = anchor->totals.inertia.moments;
    double size = sqrt((moments.x + moments.y + moments.z) / (2 * anchor->totals.mass));
    vec3 given = levers_set(&seat->step, wanted, size);
    attitude_remember(&craft->flight.pilot, &seat->now, quat_rotate(seat->at.rotation, given));
    moved->runs_low = anchor->economy && levers_spend(&seat->step, anchor->economy->pools);
    return levers_add_efforts(&seat->step);
}

static wrench sum_efforts(const effort_list *efforts, size_t first) {
    wrench sum = {0};
    for (size_t i = first; i < efforts->count; i++) {
        sum = wrench_add(sum, efforts->items[i].load);
    }
    return sum;
}

status pilot_fly(world *live, flyer *moved, error *err) {
    step_arrays *step = live->step;
    vessel *craft = moved->craft;
    const dynamics_record *dynamics = craft->record.anchor.dynamics;
    craft->flight.trim = (wrench){0};
    if (!dynamics || !dynamics->drive.steered) {
        craft->flight.pilot = (attitude_memory){0};
    }
    if (!dynamics || !drive_acts(&dynamics->drive)) {
        return STATUS_OK;
    }
    const drive_record *drive = &dynamics->drive;
    cockpit seat = {live, moved, .at = stepping_last_pose(&craft->track)};
    TRY(measure_supplies(live, craft, err));
    levers_clear(step->banks);
    seat.step = (stepping){craft->detail->pipes,
                           step->available.items,
                           step->duration,
                           drive_pressure(drive, &live->planets, &seat.at, craft->flight.spin.time),
                           posture_centre(&craft->detail->built),
                           drive->steered && craft->record.helm,
                           .banks = step->banks,
                           .efforts = &step->efforts};
    moved->first_effort = step->efforts.count;
    TRY(ALLOCATED(gather_offers(&seat.step, &craft->detail->built, drive->thrusters), err));
    wrench nominal = drive_wrench(drive, seat.step.pressure, seat.step.centre);
    if (seat.step.steered) {
        read_instruments(&seat, nominal.torque);
        TRY(ALLOCATED(steer(&seat), err));
    }
    moved->effort_count = step->efforts.count - moved->first_effort;
    wrench trim =
        wrench_add(sum_efforts(&step->efforts, moved->first_effort), wrench_scale(-1, nominal));
    craft->flight.trim = (wrench){vec3_tidy(trim.force), vec3_tidy(trim.torque)};
    return STATUS_OK;
}
