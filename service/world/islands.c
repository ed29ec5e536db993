#include "service/world/islands.h"

#include "physics/joints/whole.h"
#include "service/vessel/posture.h"

static bool is_moving(const vessel *craft) {
    return craft->detail && posture_is_moving(&craft->detail->built);
}

void islands_adopt_links(vessel *craft, totals_record *totals) {
    vessel_record *record = &craft->record;
    assembly *built = &craft->detail->built;
    posture_take(built, built->links);
    for (size_t i = 0; i < record->effects.count; i++) {
        assembly_bend(built, &record->effects.items[i].at);
    }
    *totals = assembly_totals(built);
    record->reach = assembly_reach(built);
    craft->detail->state_changed = true;
}

status islands_take_posture(world *live, vessel *craft, const pose *at, totals_record *totals,
                            error *err) {
    TRY(craft->record.flight ? residents_load_detail(live, craft, err) : STATUS_OK);
    if (!is_moving(craft)) {
        return STATUS_OK;
    }
    assembly *built = &craft->detail->built;
    posture_links(built, at->rotation, at->angular_momentum, built->links);
    islands_adopt_links(craft, totals);
    return STATUS_OK;
}

void islands_publish(vessel *craft) {
    assembly *built = &craft->detail->built;
    spin_record *spin = &craft->flight.spin;
    posture_normalise(built);
    spin->rotation = built->links[built->main].rotation;
    vec3 rigid = inertia_velocity(&craft->record.anchor.totals.inertia, spin->rotation,
                                  spin->angular_momentum);
    craft->flight.joint_spin =
        vec3_tidy(vec3_subtract(built->links[built->main].angular_velocity, rigid));
    craft->detail->state_changed = true;
}

status islands_follow_flight(world *live, vessel *craft, error *err) {
    const flight_record *flight = craft->record.flight;
    TRY(flight ? residents_load_detail(live, craft, err) : STATUS_OK);
    if (!craft->detail || craft->detail->built.structure.islands.count < 2) {
        return STATUS_OK;
    }
    assembly *built = &craft->detail->built;
    craft->detail->state_changed = craft->detail->state_changed || posture_is_moving(built);
    if (flight) {
        posture_links(built, flight->spin.rotation, flight->spin.angular_momentum, built->links);
        islands_publish(craft);
    }
    posture_set_moving(built, flight != NULL);
    return STATUS_OK;
}

void islands_kick(vessel *craft, size_t part, wrench impulse) {
    if (!is_moving(craft)) {
        return;
    }
    assembly *built = &craft->detail->built;
    const mass_properties *mass = &built->island_masses[built->island_of[part]];
    rigid_motion *link = &built->links[built->island_of[part]];
    vec3 twist = vec3_subtract(impulse.torque, vec3_cross(link->position, impulse.force));
    mat3 yielding = mat3_inverse_symmetric(mat3_rotate(link->rotation, mass->inertia));
    link->velocity = vec3_add_scaled(link->velocity, 1 / mass->mass, impulse.force);
    link->angular_velocity = vec3_add(link->angular_velocity, mat3_apply(yielding, twist));
    whole_conform(built->island_masses, built->links, built->structure.islands.count,
                  craft->flight.spin.angular_momentum);
    islands_publish(craft);
}
