#include "service/components/burning.h"

#include "service/motion/drive.h"

double rocket_gain(double thrust, double mass, double mass_rate, double duration) {
    return mass_rate == 0 ? thrust * duration / mass
                          : thrust / mass_rate * log1p(mass_rate * duration / mass);
}

double rocket_time(double thrust, double mass, double mass_rate, double gain) {
    if (thrust == 0) {
        return INFINITY;
    }
    return mass_rate == 0 ? gain * mass / thrust
                          : mass / mass_rate * expm1(gain * mass_rate / thrust);
}

static void drop_massless_flows(const network *pipes, process_record *process) {
    size_t kept = 0;
    for (size_t i = 0; i < process->flows.count; i++) {
        if (pipes->pools.items[process->flows.items[i].pool].mass_per_unit > 0) {
            process->flows.items[kept++] = process->flows.items[i];
        }
    }
    process->flows.count = kept;
}

status burning_open(burning *burn, const assembly *built, const network *pipes, const bool *gone,
                    bool powered, arena *memory, error *err) {
    loading engines = {pipes, .throttle = 1, .may_thrust = true, .memory = memory};
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        bool runs = engine_is_ready(self.record) && !(gone && gone[self.part]);
        TRY(runs ? ENGINE_TYPE.load(&engines, self, err) : STATUS_OK);
    }
    for (size_t i = 0; powered && i < engines.processes.count; i++) {
        drop_massless_flows(pipes, &engines.processes.items[i]);
    }
    burn->economy = (economy_record){.pools = pipes->pools,
                                     .processes = engines.processes,
                                     .ducts = pipes->ducts,
                                     .mass_rate = NAN};
    burn->thrusters = engines.thrusters;
    TRY(ledger_open(&burn->economy, NULL, &burn->book, memory, err));
    burn->page = ledger_at(burn->book, 0);
    return STATUS_OK;
}

vec3 burning_thrust(const burning *burn) {
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < burn->thrusters.count; i++) {
        const thruster_record *each = &burn->thrusters.items[i];
        sum = vec3_add_scaled(sum, burn->page.shares[i] * thruster_thrust(each, burn->pressure),
                              each->direction);
    }
    return sum;
}

bool burning_go_on(burning *burn, double delta_v, double time) {
    double thrust = vec3_length(burning_thrust(burn));
    double rate = burn->weightless ? 0 : burn->page.mass_rate;
    if (thrust == 0 || burn->delta_v >= delta_v || burn->time >= time) {
        return false;
    }
    double reached = isfinite(delta_v) ? burn->time + rocket_time(thrust, burn->mass, rate,
                                                                  delta_v - burn->delta_v)
                                       : INFINITY;
    double end = fmin(fmin(reached, time), burn->page.end);
    if (!isfinite(end)) {
        return false;
    }
    double elapsed = end - burn->time;
    burn->delta_v =
        end == reached ? delta_v : burn->delta_v + rocket_gain(thrust, burn->mass, rate, elapsed);
    burn->mass += rate * elapsed;
    burn->time = end;
    burn->page = ledger_at(burn->book, end);
    return true;
}
