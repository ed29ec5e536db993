/* An engine's mass flow is set by its throttle alone; air takes thrust away by lowering its
 * specific impulse. It lights when it is asked for thrust and has propellant, and flames out when
 * that is gone. */
#include "physics/math/axes.h"
#include "service/components/component.h"
#include "service/motion/drive.h"
#include "service/vessel/posture.h"

/* [Pa] At which `isp_sea_level` holds. */
static const double SEA_LEVEL_PRESSURE = 101325;

bool engine_is_ready(const component_record *component) {
    return component->type == COMPONENT_ENGINE && component->active &&
           (component->lit || component->ignitions != 0);
}

void engine_set_lit(component_record *engine, bool lit) {
    engine->ignitions -= lit && !engine->lit && engine->ignitions != NO_INTEGER;
    engine->lit = lit;
}

static vec3 direction_of(fitted self, transform place) {
    return vec3_tidy(quat_rotate(place.rotation, vec3_unit(self.record->direction)));
}

vec3 engines_full_thrust(const assembly *built) {
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        if (engine_is_ready(self.record)) {
            vec3 direction = direction_of(self, posture_place(built, self.part));
            sum = vec3_add_scaled(sum, self.record->thrust, direction);
        }
    }
    return sum;
}

/* A solid motor cannot be throttled, and its propellant is in its own casing. */
static bool is_solid(const loading *anchor, fitted self) {
    bool cased = self.record->min_throttle == 1;
    for (size_t i = 0; cased && i < self.record->propellants.count; i++) {
        cased = network_is_within_part(anchor->pipes, self.part,
                                       self.record->propellants.items[i].resource);
    }
    return cased;
}

static double throttle_of(const loading *anchor, fitted self) {
    if (!anchor->may_thrust || !engine_is_ready(self.record)) {
        return 0;
    }
    if (self.record->lit && is_solid(anchor, self)) {
        return 1;
    }
    return anchor->throttle > 0 ? fmax(anchor->throttle, self.record->min_throttle) : 0;
}

static status load(loading *anchor, fitted self, error *err) {
    const component_record *engine = self.record;
    double throttle = throttle_of(anchor, self);
    if (throttle == 0) {
        return STATUS_OK;
    }
    double draw = throttle * component_full_draw(anchor->pipes, self);
    TRY(loading_add_process(anchor, self, (process_record){.normal = NO_VECTOR, .share = 1}, err));
    for (size_t i = 0; i < engine->propellants.count; i++) {
        const resource_rate *share = &engine->propellants.items[i];
        TRY(loading_add_flow(anchor, self, share->resource, -draw * share->rate, false, err));
    }
    transform place = posture_place(self.built, self.part);
    double loss = isnan(engine->isp_sea_level) ? 0 : 1 - engine->isp_sea_level / engine->isp;
    TRY(ARENA_GROW(anchor->memory, anchor->thrusters, err));
    anchor->thrusters.items[anchor->thrusters.count++] =
        (thruster_record){self.index, throttle * engine->thrust, loss / SEA_LEVEL_PRESSURE,
                          direction_of(self, place), vec3_tidy(place.position)};
    anchor->swivels = anchor->swivels || engine->gimbal_deg > 0;
    return STATUS_OK;
}

static status start(happening *now, fitted self, double share, error *err) {
    component_record *engine = NULL;
    if (self.record->lit == (share > 0)) {
        return STATUS_OK;
    }
    TRY(detail_edit_component(now->craft->detail, self.index, &engine, err));
    engine_set_lit(engine, share > 0);
    if (share != 0) {
        return STATUS_OK;
    }
    event_record event = event_of(EVENT_FLAMEOUT, now->craft->id, now->live->now);
    event.part = self.built->structure.parts.items[self.part].id;
    return journal_log(now->live, event, err, "had the engine on %s flame out", event.part);
}

static bool step(stepping *now, fitted self) {
    if (!now->thruster) {
        return true;
    }
    transform place = posture_place(self.built, self.part);
    vec3 arm = vec3_subtract(place.position, now->centre), along = direction_of(self, place);
    double thrust = thruster_thrust(now->thruster, now->pressure);
    double swing = sin(radians(self.record->gimbal_deg));
    lever gimbal = {self.part, .swing = swing, .effort = now->efforts->count};
    if (!ARRAY_ADD(*now->efforts, (effort){self.part, wrench_at(arm, vec3_scale(thrust, along))})) {
        return false;
    }
    vec3 side = vec3_scale(thrust * swing, vec3_across(along, (vec3){1, 0, 0}));
    return !now->steered || swing == 0 ||
           (stepping_offer(now, BANK_GIMBALS, (actuator){.full = wrench_at(arm, side)}, gimbal) &&
            stepping_offer(now, BANK_GIMBALS,
                           (actuator){.full = wrench_at(arm, vec3_cross(along, side))},
                           (lever){.part = self.part}));
}

const component_type ENGINE_TYPE = {.load = load, .start = start, .step = step, .works = true};
