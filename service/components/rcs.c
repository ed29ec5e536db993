/* An RCS block is a few jets, each throttled on its own by the steering, in physics. */
#include "service/components/component.h"
#include "service/vessel/posture.h"

static const nozzle_record EACH_WAY[] = {{.direction = {1, 0, 0}}, {.direction = {-1, 0, 0}},
                                         {.direction = {0, 1, 0}}, {.direction = {0, -1, 0}},
                                         {.direction = {0, 0, 1}}, {.direction = {0, 0, -1}}};

static size_t nozzle_count(const component_record *jets) {
    return jets->nozzles.items ? jets->nozzles.count : COUNT_OF(EACH_WAY);
}

static status load(loading *anchor, fitted self, error *err) {
    (void)err;
    anchor->jet_thrust += self.record->thrust * (double)nozzle_count(self.record);
    return STATUS_OK;
}

static bool step(stepping *now, fitted self) {
    const component_record *jets = self.record;
    const nozzle_record *nozzles = jets->nozzles.items ? jets->nozzles.items : EACH_WAY;
    transform place = posture_place(self.built, self.part);
    lever price = {self.part, jets->propellants, .draw = component_full_draw(now->pipes, self)};
    bool offered = true;
    for (size_t i = 0; offered && now->steered && i < nozzle_count(jets); i++) {
        vec3 arm = vec3_subtract(transform_point(place, nozzles[i].position), now->centre);
        vec3 along = quat_rotate(place.rotation, vec3_unit(nozzles[i].direction));
        actuator jet = {wrench_at(arm, vec3_scale(jets->thrust, along)), .one_way = true};
        offered = stepping_offer(now, BANK_JETS, jet, price);
    }
    return offered;
}

const component_type RCS_TYPE = {.load = load, .step = step, .turns = true};
