/* A reaction wheel gives torque about each of its part's axes, in physics, and never saturates. Its
 * `inputs` are for full torque about one axis. */
#include "service/components/component.h"
#include "service/vessel/posture.h"

static bool step(stepping *now, fitted self) {
    static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    quat rotation = posture_place(self.built, self.part).rotation;
    lever price = {self.part, self.record->inputs, .draw = 1};
    bool offered = true;
    for (size_t i = 0; offered && now->steered && i < COUNT_OF(axes); i++) {
        vec3 torque = vec3_scale(self.record->torque, quat_rotate(rotation, axes[i]));
        offered = stepping_offer(now, BANK_WHEELS, (actuator){.full.torque = torque}, price);
    }
    return offered;
}

const component_type REACTION_WHEEL_TYPE = {.step = step, .turns = true};
