#include "tools/bench/rigid/model.h"

/* Room for any one island, or for all the joints. */
typedef struct workspace {
    const layout *plan;
    const convex *cube;
    mass_properties *masses;
    collider_part *parts;
    truss_edge *edges;
    joint_def *joints;
} workspace;

static const convex *shape_of(craft_model *model, uint32_t index, const convex *cube) {
    vec3 size = model->boxes[index].size;
    if (size.x == 1 && size.y == 1 && size.z == 1) {
        return cube;
    }
    return model->shapes[index] = convex_create(&(solid){.kind = SOLID_BOX, .size = size});
}

static bool build_truss(craft_model *model, uint32_t link, size_t part_count, workspace *room) {
    model_island *island = &model->islands[link];
    for (uint32_t i = 0; i < model->design->weld_count; i++) {
        const weld *held = &room->plan->welds.items[model->design->first_weld + i];
        node_pair ends = held->boxes;
        if (model->boxes[ends.first].island == link && model->boxes[ends.second].island == link) {
            room->edges[island->edge_count++] = (truss_edge){
                {model->part_of[ends.first], model->part_of[ends.second]}, held->anchor};
        }
    }
    const truss_def def = {room->masses, part_count, room->edges, island->edge_count};
    return part_count == 1 || truss_create(&def, &island->frame) == BUILD_DONE;
}

static bool build_island(craft_model *model, uint32_t link, workspace *room) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->design->box_count; i++) {
        const box *part = &model->boxes[i];
        if (part->island == link) {
            const convex *shape = shape_of(model, i, room->cube);
            if (!shape) {
                return false;
            }
            model->materials[i] = (material){FRICTION, 0, INFINITY, part->mass};
            model->part_of[i] = count;
            room->masses[count] = box_mass(part);
            room->parts[count++] = (collider_part){shape, {part->centre, QUAT_IDENTITY}, i};
        }
    }
    model->masses[link] = mass_sum(room->masses, count);
    for (uint32_t i = 0; i < count; i++) {
        vec3 *place = &room->parts[i].place.position;
        *place = vec3_subtract(*place, model->masses[link].center);
    }
    model->colliders[link] = collider_create(room->parts, count);
    return model->colliders[link] && build_truss(model, link, count, room);
}

static bool build_linkage(craft_model *model, workspace *room) {
    for (uint32_t i = 0; i < model->design->weld_count; i++) {
        const weld *held = &room->plan->welds.items[model->design->first_weld + i];
        node_pair links = {model->boxes[held->boxes.first].island,
                           model->boxes[held->boxes.second].island};
        if (links.first != links.second) {
            model->joints[model->joint_count] = *held;
            room->joints[model->joint_count++] =
                (joint_def){.kind = JOINT_FLEXIBLE,
                            .links = links,
                            .anchor = held->anchor,
                            .stiffness = WELD_STIFFNESS,
                            .angular_stiffness = WELD_ANGULAR_STIFFNESS,
                            .drive = JOINT_UNDRIVEN};
        }
    }
    model->whole = mass_sum(model->masses, model->link_count);
    const linkage_def def = {model->masses, model->link_count, room->joints, model->joint_count};
    return linkage_create(&def, &model->frame) == BUILD_DONE;
}

static bool allocate(craft_model *model) {
    size_t boxes = model->design->box_count, links = model->link_count;
    model->shapes = calloc(boxes, sizeof(convex *));
    model->materials = calloc(boxes, sizeof *model->materials);
    model->part_of = calloc(boxes, sizeof *model->part_of);
    model->masses = calloc(links, sizeof *model->masses);
    model->colliders = calloc(links, sizeof(collider *));
    model->islands = calloc(links, sizeof *model->islands);
    model->joints = calloc(model->design->weld_count + 1, sizeof *model->joints);
    return model->shapes && model->materials && model->part_of && model->masses &&
           model->colliders && model->islands && model->joints;
}

bool model_build(const layout *plan, const craft *design, const convex *cube, craft_model *model) {
    *model = (craft_model){
        .design = design, .boxes = &plan->boxes.items[design->first_box], .link_count = 1};
    workspace room = {plan,
                      cube,
                      calloc(design->box_count, sizeof *room.masses),
                      calloc(design->box_count, sizeof *room.parts),
                      calloc(design->weld_count + 1, sizeof *room.edges),
                      calloc(design->weld_count + 1, sizeof *room.joints)};
    for (uint32_t i = 0; i < design->box_count; i++) {
        if (model->boxes[i].island >= model->link_count) {
            model->link_count = model->boxes[i].island + 1;
        }
    }
    bool built = room.masses && room.parts && room.edges && room.joints && allocate(model);
    for (uint32_t link = 0; built && link < model->link_count; link++) {
        built = build_island(model, link, &room);
    }
    built = built && build_linkage(model, &room);
    free(room.masses);
    free(room.parts);
    free(room.edges);
    free(room.joints);
    return built;
}

void model_free(craft_model *model) {
    linkage_destroy(model->frame);
    for (size_t link = 0; model->colliders && model->islands && link < model->link_count; link++) {
        collider_destroy(model->colliders[link]);
        truss_destroy(model->islands[link].frame);
    }
    for (size_t i = 0; model->shapes && i < model->design->box_count; i++) {
        convex_destroy(model->shapes[i]);
    }
    free(model->shapes);
    free(model->materials);
    free(model->part_of);
    free(model->masses);
    free(model->colliders);
    free(model->islands);
    free(model->joints);
}
