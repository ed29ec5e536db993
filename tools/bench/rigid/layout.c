#include "tools/bench/rigid/layout.h"

static craft *last_craft(layout *plan) {
    return &plan->crafts.items[plan->crafts.count - 1];
}

void layout_add_craft(layout *plan, craft added) {
    added.first_box = (uint32_t)plan->boxes.count;
    added.first_weld = (uint32_t)plan->welds.count;
    plan->failed = plan->failed || !ARRAY_ADD(plan->crafts, added);
}

void layout_add_box(layout *plan, box added) {
    plan->failed = plan->failed || !ARRAY_ADD(plan->boxes, added);
    if (!plan->failed) {
        last_craft(plan)->box_count++;
    }
}

void layout_weld(layout *plan, uint32_t first, uint32_t second) {
    if (!plan->failed) {
        const box *boxes = &plan->boxes.items[last_craft(plan)->first_box];
        vec3 anchor = vec3_scale(0.5, vec3_add(boxes[first].centre, boxes[second].centre));
        plan->failed = !ARRAY_ADD(plan->welds, (weld){{first, second}, anchor});
        last_craft(plan)->weld_count++;
    }
}

void layout_add_stack(layout *plan, uint32_t count, double bottom_mass, double next_mass) {
    for (uint32_t i = 0; i < count; i++) {
        double mass = i % 2 == 0 ? bottom_mass : next_mass;
        layout_add_box(plan, (box){{0, 0, CUBE_PITCH * i}, {1, 1, 1}, mass, i});
        if (i > 0) {
            layout_weld(plan, i - 1, i);
        }
    }
}

void layout_propel(layout *plan, uint32_t thruster, vec3 acceleration) {
    if (!plan->failed) {
        craft *whole = last_craft(plan);
        double mass = 0;
        for (uint32_t i = 0; i < whole->box_count; i++) {
            mass += plan->boxes.items[whole->first_box + i].mass;
        }
        whole->thruster = thruster;
        whole->thrust = vec3_scale(mass, acceleration);
    }
}

void layout_free(layout *plan) {
    free(plan->crafts.items);
    free(plan->boxes.items);
    free(plan->welds.items);
}

vec3 grid_place(uint32_t index, uint32_t side, double spacing) {
    uint32_t row = index / side, column = index % side;
    double middle = (side - 1) / 2.0;
    return (vec3){spacing * (column - middle), spacing * (row - middle), 0};
}

mass_properties box_mass(const box *part) {
    double x = part->size.x, y = part->size.y, z = part->size.z;
    vec3 moments = vec3_scale(part->mass / 12, (vec3){y * y + z * z, z * z + x * x, x * x + y * y});
    return (mass_properties){part->mass, part->centre, mat3_diagonal(moments)};
}

vec3 craft_centre(const layout *plan, const craft *whole) {
    double mass = 0;
    vec3 moment = {0, 0, 0};
    for (uint32_t i = 0; i < whole->box_count; i++) {
        const box *part = &plan->boxes.items[whole->first_box + i];
        mass += part->mass;
        moment = vec3_add_scaled(moment, part->mass, part->centre);
    }
    return vec3_scale(1 / mass, moment);
}

void layout_start(const layout *plan, rigid_motion *motions) {
    for (size_t i = 0; i < plan->crafts.count; i++) {
        const craft *whole = &plan->crafts.items[i];
        vec3 centre = craft_centre(plan, whole);
        const rigid_motion start = {.position = transform_point(whole->place, centre),
                                    .rotation = whole->place.rotation,
                                    .angular_velocity = whole->spin};
        for (uint32_t j = whole->first_box; j < whole->first_box + whole->box_count; j++) {
            motions[j] =
                rigid_motion_at(&start, vec3_subtract(plan->boxes.items[j].centre, centre));
        }
    }
}
