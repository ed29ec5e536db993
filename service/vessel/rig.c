#include "service/vessel/rig.h"

#include "schema/base/name_map.h"

/* [rad/s] A joint that moves freely has no frequency of its own, and is taken to have this. */
static const double ARTICULATED_FREQUENCY = 12;

static status built_or_refused(build_result result, error *err) {
    if (result == BUILD_TOO_DENSE) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/edges",
                       "the loops are too tangled: solving them is past the limit of %d block "
                       "products; use fewer struts, or shorter ones",
                       MOST_BLOCK_PRODUCTS);
    }
    return ALLOCATED(result == BUILD_DONE, err);
}

static status append(index_list *list, size_t index, arena *memory, error *err) {
    TRY(ARENA_GROW(memory, *list, err));
    list->items[list->count++] = (uint32_t)index;
    return STATUS_OK;
}

/* A joint whose two parts are also held rigidly has nothing to do, and is in neither list. */
static status sort_members(const assembly *built, rig *machinery, arena *memory, error *err) {
    for (size_t i = 0; i < built->joined.part_count; i++) {
        index_list *parts = &machinery->islands[built->island_of[i]].parts;
        machinery->slot_of[i] = (uint32_t)parts->count;
        TRY(append(parts, i, memory, err));
    }
    for (size_t i = 0; i < built->joined.edge_count; i++) {
        const edge_record *edge = &built->structure.graph.edges.items[i];
        uint32_t island = built->island_of[built->joined.ends[i].parent];
        if (island != built->island_of[built->joined.ends[i].child]) {
            TRY(append(&machinery->joint_edges, i, memory, err));
        } else if (!edge->joint || edge->joint->type == JOINT_RIGID) {
            TRY(append(&machinery->islands[island].edges, i, memory, err));
        }
        machinery->breakable =
            machinery->breakable || isfinite(edge->break_force) || isfinite(edge->break_torque);
    }
    return STATUS_OK;
}

static joint_drive drive_of(const joint_record *joint) {
    joint_drive drive = JOINT_UNDRIVEN;
    if (joint->limits) {
        drive.lower = fmax(joint->limits->lower, drive.lower);
        drive.upper = fmin(joint->limits->upper, drive.upper);
    }
    if (joint->motor) {
        drive.effort = joint->motor->max_effort;
        drive.speed = joint->motor->speed;
        drive.position = joint->motor->position;
    }
    return drive;
}

static joint_def joint_of(const assembly *built, size_t index) {
    const edge_record *edge = &built->structure.graph.edges.items[index];
    const joint_record *joint = edge->joint;
    edge_ends ends = built->joined.ends[index];
    bool axial = joint_has_axis(joint->type);
    return (joint_def){
        joint->type,          {built->island_of[ends.parent], built->island_of[ends.child]},
        edge->anchor,         axial ? vec3_unit(joint->axis) : (vec3){0, 0, 0},
        joint->stiffness,     joint->angular_stiffness,
        joint->damping_ratio, axial ? drive_of(joint) : JOINT_UNDRIVEN};
}

static void add_compliance(rig *machinery, const joint_record *joint) {
    if (joint->type == JOINT_FLEXIBLE) {
        machinery->give += 1 / joint->stiffness;
        machinery->bend += 1 / joint->angular_stiffness;
    } else {
        machinery->articulated = true;
    }
}

static status build_linkage(const assembly *built, rig *machinery, arena *scratch, error *err) {
    joint_def *joints = NULL;
    TRY(ARENA_NEW(scratch, joints, machinery->joint_edges.count, err));
    for (size_t i = 0; i < machinery->joint_edges.count; i++) {
        const edge_record *edge =
            &built->structure.graph.edges.items[machinery->joint_edges.items[i]];
        joints[i] = joint_of(built, machinery->joint_edges.items[i]);
        add_compliance(machinery, edge->joint);
        machinery->joints[i] =
            (joint_state){.travel = isnan(edge->travel) ? 0 : edge->travel,
                          .hold = edge->hold,
                          .force = isnan(edge->load.force) ? 0 : edge->load.force};
    }
    linkage_def def = {built->island_masses, machinery->island_count, joints,
                       machinery->joint_edges.count};
    return built_or_refused(linkage_create(&def, &machinery->frame), err);
}

static status build_truss(const assembly *built, const rig *machinery, rig_island *island,
                          arena *scratch, error *err) {
    mass_properties *masses = NULL;
    truss_edge *edges = NULL;
    if (island->edges.count == 0) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(scratch, masses, island->parts.count, err));
    TRY(ARENA_NEW(scratch, edges, island->edges.count, err));
    for (size_t i = 0; i < island->parts.count; i++) {
        masses[i] = built->masses[island->parts.items[i]];
    }
    for (size_t i = 0; i < island->edges.count; i++) {
        edge_ends ends = built->joined.ends[island->edges.items[i]];
        edges[i] = (truss_edge){{machinery->slot_of[ends.parent], machinery->slot_of[ends.child]},
                                built->structure.graph.edges.items[island->edges.items[i]].anchor};
    }
    truss_def def = {masses, island->parts.count, edges, island->edges.count};
    return built_or_refused(truss_create(&def, &island->frame), err);
}

static status build_frames(const assembly *built, rig **made, arena *scratch, error *err) {
    TRY(ALLOCATED(*made = calloc(1, sizeof **made), err));
    rig *machinery = *made;
    arena *memory = &machinery->memory;
    TRY(ARENA_NEW(memory, machinery->islands, built->structure.islands.count, err));
    TRY(ARENA_NEW(memory, machinery->colliders, built->structure.islands.count, err));
    machinery->island_count = built->structure.islands.count;
    TRY(ARENA_NEW(memory, machinery->pushes, machinery->island_count, err));
    TRY(ARENA_NEW(memory, machinery->slot_of, built->joined.part_count, err));
    TRY(sort_members(built, machinery, memory, err));
    TRY(ARENA_NEW(memory, machinery->joints, machinery->joint_edges.count, err));
    TRY(build_linkage(built, machinery, scratch, err));
    for (size_t i = 0; i < machinery->island_count; i++) {
        TRY(build_truss(built, machinery, &machinery->islands[i], scratch, err));
    }
    return STATUS_OK;
}

/* A catalogue shape may be used by thousands of parts, and is made once. */
static status shape_of(const assembly *built, rig *machinery, size_t index, name_map *by_ref,
                       convex **shape, error *err) {
    const part_record *part = &built->structure.parts.items[index];
    bool shared = part->ref && !part->traits.shape;
    shape_measure *known = shared ? name_map_get(by_ref, part->ref) : NULL;
    if (known && known->shape == built->traits[index].shape) {
        *shape = machinery->shapes.items[known - built->measures];
        return STATUS_OK;
    }
    solid form = shape_solid(built->traits[index].shape);
    convex **own = &machinery->shapes.items[index];
    TRY(ALLOCATED(*shape = *own = *own ? *own : convex_create(&form), err));
    return shared ? name_map_put(by_ref, part->ref, &built->measures[index], err) : STATUS_OK;
}

static status build_collider(const assembly *built, rig *machinery, size_t island, name_map *by_ref,
                             arena *scratch, error *err) {
    index_list members = machinery->islands[island].parts;
    collider_part *parts = NULL;
    TRY(ARENA_NEW(scratch, parts, members.count, err));
    for (size_t i = 0; i < members.count; i++) {
        uint32_t index = members.items[i];
        const part_record *part = &built->structure.parts.items[index];
        const part_traits *traits = &built->traits[index];
        convex *shape = NULL;
        TRY(shape_of(built, machinery, index, by_ref, &shape, err));
        vec3 place = vec3_subtract(part->position, built->island_masses[island].center);
        parts[i] = (collider_part){shape, {place, part->rotation}, index};
        machinery->materials[index] = (material){traits->friction, traits->restitution,
                                                 traits->crash_speed, built->masses[index].mass};
    }
    return ALLOCATED(machinery->colliders[island] = collider_create(parts, members.count), err);
}

/* A part's drag acts at the centre of its volume, and its area is spread as that volume is. */
static drag_shape drag_of(const assembly *built, index_list parts, vec3 centre_of_mass) {
    drag_shape drag = {0};
    vec3 leverage = {0, 0, 0};
    for (size_t i = 0; i < parts.count; i++) {
        const mass_properties *volume = &built->measures[parts.items[i]].at_unit_density;
        double area = assembly_drag_area(built, parts.items[i]);
        vec3 arm = vec3_subtract(assembly_centre_of_volume(built, parts.items[i]), centre_of_mass);
        drag.area += area;
        leverage = vec3_add_scaled(leverage, area, arm);
        drag.spread +=
            area * (vec3_dot(arm, arm) + mat3_trace(volume->inertia) / (2 * volume->mass));
    }
    double share = drag.area > 0 ? 1 / drag.area : 0;
    return (drag_shape){drag.area, vec3_add_scaled(centre_of_mass, share, leverage),
                        share * drag.spread};
}

static status build_shapes(const assembly *built, rig *machinery, rig *earlier, name_map *by_ref,
                           arena *scratch, error *err) {
    arena *memory = &machinery->memory;
    TRY(ARENA_NEW(memory, machinery->materials, built->joined.part_count, err));
    TRY(ARENA_NEW(memory, machinery->shapes.items, built->joined.part_count, err));
    machinery->shapes.count = built->joined.part_count;
    for (size_t i = 0; earlier && i < earlier->shapes.count; i++) {
        machinery->shapes.items[i] = earlier->shapes.items[i];
        earlier->shapes.items[i] = NULL;
    }
    for (size_t i = 0; i < machinery->island_count; i++) {
        rig_island *island = &machinery->islands[i];
        TRY(build_collider(built, machinery, i, by_ref, scratch, err));
        island->drag = drag_of(built, island->parts, built->island_masses[i].center);
    }
    return STATUS_OK;
}

status rig_build(const assembly *built, rig *earlier, rig **made, error *err) {
    arena scratch = {0};
    name_map by_ref = {0};
    status result = build_frames(built, made, &scratch, err);
    if (result == STATUS_OK) {
        result = build_shapes(built, *made, earlier, &by_ref, &scratch, err);
    }
    name_map_release(&by_ref);
    arena_release(&scratch);
    if (result != STATUS_OK) {
        rig_destroy(*made);
        *made = NULL;
    }
    return result;
}

void rig_destroy(rig *machinery) {
    if (!machinery) {
        return;
    }
    for (size_t i = 0; i < machinery->island_count; i++) {
        truss_destroy(machinery->islands[i].frame);
        collider_destroy(machinery->colliders[i]);
    }
    for (size_t i = 0; i < machinery->shapes.count; i++) {
        convex_destroy(machinery->shapes.items[i]);
    }
    linkage_destroy(machinery->frame);
    arena_release(&machinery->memory);
    free(machinery);
}

/* Dunkerley's sum, as if each joint were in the middle of a uniform beam. That errs on the slow
 * side. */
double rig_bending_frequency(const rig *machinery, const totals_record *totals) {
    double inertia = inertia_greatest_moment(&totals->inertia);
    double frequency =
        1 / sqrt(machinery->give * totals->mass / 4 + machinery->bend * inertia / 16);
    return machinery->articulated ? fmin(frequency, ARTICULATED_FREQUENCY) : frequency;
}

status rig_check(const assembly *built, error *err) {
    if (built->joined.edge_count < built->joined.part_count || built->joined.part_count == 0) {
        return STATUS_OK;
    }
    arena scratch = {0};
    rig *machinery = NULL;
    status result = build_frames(built, &machinery, &scratch, err);
    rig_destroy(machinery);
    arena_release(&scratch);
    return result;
}
