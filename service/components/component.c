#include "service/components/component.h"

static const component_type *const TYPES[] = {
    [COMPONENT_ENGINE] = &ENGINE_TYPE,
    [COMPONENT_RCS] = &RCS_TYPE,
    [COMPONENT_REACTION_WHEEL] = &REACTION_WHEEL_TYPE,
    [COMPONENT_CONTROL] = &CONTROL_TYPE,
    [COMPONENT_CONVERTER] = &CONVERTER_TYPE,
    [COMPONENT_SOLAR_PANEL] = &SOLAR_PANEL_TYPE,
    [COMPONENT_DECOUPLER] = &DECOUPLER_TYPE,
    [COMPONENT_DOCKING_PORT] = &DOCKING_PORT_TYPE,
    [COMPONENT_PARACHUTE] = &PARACHUTE_TYPE,
};

const component_type *component_type_of(const component_record *component) {
    return TYPES[component->type];
}

fitted component_at(const assembly *built, size_t index) {
    return (fitted){built, assembly_component(built, index), (uint32_t)index,
                    built->fittings.items[index].part};
}

bool components_work(const assembly *built) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        if (component->active && component_type_of(component)->works) {
            return true;
        }
    }
    return false;
}

bool components_can_turn(const assembly *built) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        if (component->active && component_type_of(component)->turns) {
            return true;
        }
    }
    return false;
}

status loading_add_process(loading *anchor, fitted self, process_record process, error *err) {
    TRY(ARENA_GROW(anchor->memory, anchor->processes, err));
    TRY(ARENA_GROW(anchor->memory, anchor->owners, err));
    anchor->processes.items[anchor->processes.count++] = process;
    anchor->owners.items[anchor->owners.count++] = self.index;
    return STATUS_OK;
}

status loading_add_flow(loading *anchor, fitted self, const char *resource, double rate,
                        bool dumped, error *err) {
    process_record *process = &anchor->processes.items[anchor->processes.count - 1];
    if (rate != 0) {
        TRY(ARENA_GROW(anchor->memory, process->flows, err));
        process->flows.items[process->flows.count++] =
            (flow_record){network_find(anchor->pipes, self.part, resource), rate, dumped};
    }
    return STATUS_OK;
}

bool stepping_offer(stepping *step, bank_rank rank, actuator offered, lever price) {
    double share = 1;
    for (size_t i = 0; i < price.inputs.count; i++) {
        const resource_rate *input = &price.inputs.items[i];
        double needed = price.draw * input->rate * step->duration;
        double there = step->available[network_find(step->pipes, price.part, input->resource)];
        share = there < share * needed ? there / needed : share;
    }
    offered.full = wrench_scale(share, offered.full);
    price.draw *= share;
    bank *chosen = &step->banks[rank];
    return share == 0 ||
           (ARRAY_ADD(chosen->actuators, offered) && ARRAY_ADD(chosen->levers, price));
}

double component_full_draw(const network *pipes, fitted self) {
    rate_list shares = self.record->propellants;
    double mass = 0;
    for (size_t i = 0; i < shares.count; i++) {
        uint32_t pool = network_find(pipes, self.part, shares.items[i].resource);
        mass += shares.items[i].rate * pipes->pools.items[pool].mass_per_unit;
    }
    return self.record->thrust / (self.record->isp * STANDARD_GRAVITY) / mass;
}
