#include "service/step/levers.h"

/* Of the vessel's size: the arms by which stray force counts, in a pure couple and in any torque.
 */
static const double COUPLE_ARM = 100, TORQUE_ARM = 0.03;

/* Jets turn a vessel without pushing it, unless that gives less than this share of the torque. */
static const double LEAST_COUPLE_SHARE = 0.2;

void levers_clear(bank banks[BANK_COUNT]) {
    for (bank *each = banks; each < banks + BANK_COUNT; each++) {
        each->actuators.count = each->levers.count = 0;
    }
}

static double most_torque(const bank banks[BANK_COUNT], vec3 axis) {
    double forwards = 0, backwards = 0;
    for (const bank *each = banks; each < banks + BANK_COUNT; each++) {
        forwards += allocation_most_torque(each->actuators.items, each->actuators.count, axis);
        backwards += allocation_most_torque(each->actuators.items, each->actuators.count,
                                            vec3_scale(-1, axis));
    }
    return fmax(forwards, backwards);
}

/* Less than this share of the best axis is round-off. */
static const double LEAST_AUTHORITY = 1e-9;

vec3 levers_authority(const bank banks[BANK_COUNT], quat control) {
    vec3 most = {most_torque(banks, quat_rotate(control, (vec3){1, 0, 0})),
                 most_torque(banks, quat_rotate(control, (vec3){0, 1, 0})),
                 most_torque(banks, quat_rotate(control, (vec3){0, 0, 1}))};
    double least = LEAST_AUTHORITY * vec3_length(most);
    return (vec3){most.x > least ? most.x : 0, most.y > least ? most.y : 0,
                  most.z > least ? most.z : 0};
}

vec3 levers_translation(const bank banks[BANK_COUNT], quat control, vec3 stick) {
    const vec3 asked[] = {{stick.x, 0, 0}, {0, stick.y, 0}, {0, 0, stick.z}};
    const bank *jets = &banks[BANK_JETS];
    vec3 force = {0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        vec3 along = quat_rotate(control, asked[i]);
        double most =
            allocation_most_force(jets->actuators.items, jets->actuators.count, vec3_unit(along));
        force = vec3_add_scaled(force, most, along);
    }
    return force;
}

static wrench solve(bank *chosen, wrench wanted, double arm) {
    return chosen->actuators.count > 0
               ? allocation_solve(chosen->actuators.items, chosen->actuators.count, wanted, arm)
               : (wrench){0};
}

/* A gimbal's two settings are kept inside its cone, and what it gives sideways it loses ahead. */
static vec3 swing_gimbals(stepping *step, vec3 torque) {
    bank *gimbals = &step->banks[BANK_GIMBALS];
    vec3 given = {0, 0, 0};
    solve(gimbals, (wrench){.torque = torque}, 0);
    for (size_t i = 0; i < gimbals->actuators.count; i += 2) {
        const actuator *pair = &gimbals->actuators.items[i];
        const lever *price = &gimbals->levers.items[i];
        wrench *thrust = &step->efforts->items[price->effort].load;
        double reach = hypot(pair[0].setting, pair[1].setting), cut = 1 / fmax(1, reach);
        double sine = price->swing * fmin(1, reach);
        wrench swung = wrench_add(wrench_scale(sqrt(1 - sine * sine), *thrust),
                                  wrench_add(wrench_scale(cut * pair[0].setting, pair[0].full),
                                             wrench_scale(cut * pair[1].setting, pair[1].full)));
        given = vec3_add(given, vec3_subtract(swung.torque, thrust->torque));
        *thrust = swung;
    }
    return given;
}

/* No setting gives more than is wanted, so a couple that gives its share of that needs no rival.
 * A solve overwrites the settings, so a couple that beats its rival is solved for again. */
static vec3 turn_by_jets(bank *jets, vec3 torque, double size) {
    wrench wanted = {.torque = torque};
    vec3 couple = solve(jets, wanted, COUPLE_ARM * size).torque;
    double given = vec3_dot(couple, torque);
    if (given >= LEAST_COUPLE_SHARE * vec3_dot(torque, torque)) {
        return couple;
    }
    vec3 any = solve(jets, wanted, TORQUE_ARM * size).torque;
    return given >= LEAST_COUPLE_SHARE * vec3_dot(any, torque)
               ? solve(jets, wanted, COUPLE_ARM * size).torque
               : any;
}

/* Jets that cannot translate without turning the vessel leave that torque for the others to take.
 */
vec3 levers_set(stepping *step, wrench wanted, double size) {
    bank *jets = &step->banks[BANK_JETS];
    bool translates = !vec3_is_zero(wanted.force);
    vec3 stray =
        translates ? solve(jets, (wrench){.force = wanted.force}, size).torque : (vec3){0, 0, 0};
    vec3 given = swing_gimbals(step, vec3_subtract(wanted.torque, stray));
    wrench left = {.torque = vec3_subtract(vec3_subtract(wanted.torque, stray), given)};
    given = vec3_add(given, solve(&step->banks[BANK_WHEELS], left, 0).torque);
    left = (wrench){wanted.force, vec3_subtract(wanted.torque, given)};
    return vec3_add(given, translates ? solve(jets, left, size).torque
                                      : turn_by_jets(jets, left.torque, size));
}

static bool spend_one(const stepping *step, const lever *price, double setting, pool_list pools) {
    bool low = false;
    for (size_t i = 0; setting != 0 && i < price->inputs.count; i++) {
        const resource_rate *input = &price->inputs.items[i];
        uint32_t pool = network_find(step->pipes, price->part, input->resource);
        pools.items[pool].spent += fabs(setting) * price->draw * input->rate * step->duration;
        low = low || (input->rate > 0 && pools.items[pool].spent >= step->available[pool]);
    }
    return low;
}

bool levers_spend(const stepping *step, pool_list pools) {
    bool low = false;
    for (const bank *each = step->banks; each < step->banks + BANK_COUNT; each++) {
        for (size_t i = 0; i < each->levers.count; i++) {
            low |= spend_one(step, &each->levers.items[i], each->actuators.items[i].setting, pools);
        }
    }
    return low;
}

bool levers_add_efforts(stepping *step) {
    for (const bank *each = step->banks + BANK_WHEELS; each < step->banks + BANK_COUNT; each++) {
        for (size_t i = 0; i < each->levers.count; i++) {
            const actuator *own = &each->actuators.items[i];
            effort given = {each->levers.items[i].part, wrench_scale(own->setting, own->full)};
            if (own->setting != 0 && !ARRAY_ADD(*step->efforts, given)) {
                return false;
            }
        }
    }
    return true;
}
