/* A solar panel is a producer whose rate follows the light on it. No part shades another. */
#include "service/components/component.h"
#include "service/vessel/posture.h"

static status load(loading *anchor, fitted self, error *err) {
    const component_record *panel = self.record;
    quat rotation = posture_place(self.built, self.part).rotation;
    vec3 normal =
        panel->tracking ? NO_VECTOR : vec3_tidy(quat_rotate(rotation, vec3_unit(panel->normal)));
    process_record process = {.solar = true, .normal = normal, .share = NAN};
    TRY(loading_add_process(anchor, self, process, err));
    return loading_add_flow(anchor, self, panel->resource, panel->rate, false, err);
}

const component_type SOLAR_PANEL_TYPE = {.load = load, .works = true};
