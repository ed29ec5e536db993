/* The first active control component gives the axes in which the vessel is flown. */
#include "service/components/component.h"
#include "service/vessel/posture.h"

quat control_frame(const assembly *built, size_t *island) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        if (self.record->type == COMPONENT_CONTROL && self.record->active) {
            *island = built->island_of[self.part];
            return quat_multiply(posture_place(built, self.part).rotation, self.record->frame);
        }
    }
    *island = built->main;
    return QUAT_IDENTITY;
}

const component_type CONTROL_TYPE = {0};
