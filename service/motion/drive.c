#include "service/motion/drive.h"

#include "service/fields/fields.h"

bool drive_acts(const drive_record *drive) {
    return drive->thrusters.count > 0 || drive->steered;
}

double thruster_pressure(model_list models, const planets *all, const pose *at, double time) {
    bool in_air = models.count > 0 || vec3_length(at->state.position) < at->body->drag_radius;
    return in_air ? fields_air_pressure(all, models, at->body, at->state.position, time) : 0;
}

double drive_pressure(const drive_record *drive, const planets *all, const pose *at, double time) {
    return drive->thrusters.count > 0 ? thruster_pressure(drive->pressure_models, all, at, time)
                                      : 0;
}

double thruster_thrust(const thruster_record *engine, double pressure) {
    return engine->thrust * fmax(0, 1 - engine->air_loss * pressure);
}

wrench drive_wrench(const drive_record *drive, double pressure, vec3 centre) {
    wrench sum = {0};
    for (size_t i = 0; i < drive->thrusters.count; i++) {
        const thruster_record *engine = &drive->thrusters.items[i];
        vec3 force = vec3_scale(thruster_thrust(engine, pressure), engine->direction);
        sum = wrench_add(sum, wrench_at(vec3_subtract(engine->point, centre), force));
    }
    return sum;
}

double drive_most_force(const drive_record *drive, double pressure) {
    double most = drive->jet_thrust;
    for (size_t i = 0; i < drive->thrusters.count; i++) {
        const thruster_record *engine = &drive->thrusters.items[i];
        most += fmax(engine->thrust, thruster_thrust(engine, pressure));
    }
    return most;
}
