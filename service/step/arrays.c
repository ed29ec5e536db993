#include "service/step/arrays.h"

#include "service/step/flight.h"

status step_arrays_open(world *live, error *err) {
    if (!live->step) {
        TRY(ALLOCATED(live->step = calloc(1, sizeof *live->step), err));
        live->step->stage = scene_create();
        live->step->neighbours.sweeps = sweeper_create();
        live->step->neighbours.next_search = INT64_MIN;
    }
    return ALLOCATED(live->step->stage && live->step->neighbours.sweeps, err);
}

void flight_release(world *live) {
    step_arrays *step = live->step;
    if (!step) {
        return;
    }
    crowd *near = &step->neighbours;
    void *arrays[] = {step->flyers.items,       step->mechanisms.items, step->links.items,
                      step->remembered.items,   step->bearings.items,   step->broken_edges.items,
                      step->broken_parts.items, step->crashes.items,    near->members.items,
                      near->boxes.items,        near->near.items,       near->sets.items,
                      near->restless.items,     step->efforts.items,    step->available.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    for (bank *each = step->banks; each < step->banks + BANK_COUNT; each++) {
        free(each->actuators.items);
        free(each->levers.items);
    }
    sweeper_destroy(near->sweeps);
    scene_destroy(step->stage);
    free(step);
    live->step = NULL;
}
