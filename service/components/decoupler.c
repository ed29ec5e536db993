/* A decoupler cuts its edge when its stage fires, unless it has been switched off. */
#include "service/components/component.h"

double decouplers_impulse(const assembly *built, const char *edge) {
    double impulse = 0;
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        impulse += component->active && text_equal(component->edge, edge) ? component->impulse : 0;
    }
    return impulse;
}

const component_type DECOUPLER_TYPE = {.releases = true};
