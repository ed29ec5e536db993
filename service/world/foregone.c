/* Steps are fixed, so their work can be counted ahead. But a vessel that crashes, sleeps or is
 * stopped takes no more of them, and is then cheap to follow for ever. So only the steps are
 * counted of one that nothing of the kind can befall before its next milestone. */
#include "service/world/foregone.h"

#include "service/world/grid.h"
#include "service/world/ground.h"
#include "service/world/work.h"

/* No joint can fail to be solved, and no piece can break off and come back. */
static bool stays_whole(const vessel *craft) {
    const rig *machinery = craft->detail ? craft->detail->machinery : NULL;
    return machinery && machinery->island_count == 1 && !machinery->breakable;
}

/* Mass that moves takes the centre of mass off its conic. */
static bool moves_mass(const economy_record *economy) {
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        for (size_t j = 0; j < process->flows.count; j++) {
            if (economy->pools.items[process->flows.items[j].pool].mass_per_unit != 0) {
                return true;
            }
        }
    }
    return economy->ducts.count > 0;
}

static bool keeps_its_conic(const vessel_record *record) {
    const anchor_record *anchor = &record->anchor;
    const flight_record *flight = record->flight;
    bool is_on_it = anchor->path.type == PATH_CONIC && vec3_is_zero(flight->offset) &&
                    vec3_is_zero(flight->momentum) && vec3_is_zero(flight->owed_velocity);
    return is_on_it && !anchor->dynamics && !record->helm &&
           !(anchor->economy && moves_mass(anchor->economy));
}

static bool clears_ground_and_air(const vessel *craft) {
    const body *centre = craft->track.body;
    double floor = fmax(ground_waking_radius(craft, centre, &craft->track.orbit),
                        fmax(centre->air_radius, centre->drag_radius));
    return craft->record.least_radius > floor || (floor == 0 && centre->gm == 0);
}

static const vessel *lone_coaster(const world *copy) {
    if (copy->save.settings.sleep || copy->residents.count != 1 || copy->awake.count != 1) {
        return NULL;
    }
    const vessel *craft = copy->awake.items[0];
    bool coasts = craft->observes && stays_whole(craft) && keeps_its_conic(&craft->record) &&
                  clears_ground_and_air(craft);
    return coasts ? craft : NULL;
}

double foregone_exhaustion(const world *copy, double target) {
    const vessel *craft = lone_coaster(copy);
    if (!craft) {
        return INFINITY;
    }
    double step = copy->save.settings.step;
    int64_t each = WORK_OF_A_GRID_STEP + work_of_physics_step(&craft->track, step) +
                   work_of_rig(craft->detail, 0);
    double time = grid_time(step, copy->next_step + copy->work_left / each);
    return time < fmin(target, craft->record.next.time) ? time : INFINITY;
}
