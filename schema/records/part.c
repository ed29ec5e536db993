#include "schema/records/part.h"

#include <string.h>

#include "physics/mass/mesh.h"
#include "schema/base/text.h"
#include "schema/records/limits.h"

solid shape_solid(const shape_record *shape) {
    return (solid){.kind = shape->type,
                   .size = shape->size,
                   .radius = shape->radius,
                   .height = shape->height,
                   .vertices = shape->vertices.items,
                   .vertex_count = shape->vertices.count,
                   .triangles = shape->triangles.items,
                   .triangle_count = shape->triangles.count};
}

part_record *parts_find(part_list parts, const char *id) {
    for (size_t i = 0; id && i < parts.count; i++) {
        if (text_equal(parts.items[i].id, id)) {
            return &parts.items[i];
        }
    }
    return NULL;
}

crew_record part_occupant(const part_record *part, size_t seat, const char *id) {
    crew_record member = part->crew.items[seat];
    member.status = CREW_ABOARD;
    member.vessel = id;
    member.part = part->id;
    member.lost = NAN;
    member.cause = NULL;
    return member;
}

status part_add_occupant(part_record *part, crew_record member, arena *memory, error *err) {
    crew_list old = part->crew;
    if (old.count == MOST_PART_ENTRIES) {
        return INVALID(err, "/part", "\"%s\" already holds the limit of %d crew", part->id,
                       MOST_PART_ENTRIES);
    }
    crew_record *seats = NULL;
    TRY(ARENA_NEW(memory, seats, old.count + 1, err));
    size_t place = 0;
    for (size_t i = 0; i < old.count; i++) {
        bool earlier = strcmp(old.items[i].id, member.id) < 0;
        seats[i + !earlier] = old.items[i];
        place += earlier;
    }
    seats[place] = member;
    part->crew = (crew_list){seats, old.count + 1};
    return STATUS_OK;
}

void part_remove_occupant(part_record *part, size_t seat) {
    crew_list *crew = &part->crew;
    memmove(crew->items + seat, crew->items + seat + 1,
            (--crew->count - seat) * sizeof *crew->items);
    crew->items = crew->count > 0 ? crew->items : NULL;
}

static status check_shape(void *record, error *err) {
    static const char *const causes[] = {
        [MESH_BAD_INDEX] = "names a vertex that the mesh does not have",
        [MESH_DEGENERATE] = "names one vertex twice",
        [MESH_OPEN] = "has a side that no other triangle shares, so the mesh is not closed",
        [MESH_MISWOUND] = "and a neighbour are wound opposite ways",
    };
    solid mesh = shape_solid(record);
    if (mesh.kind != SOLID_MESH) {
        return STATUS_OK;
    }
    mesh_fault fault = mesh_check(&mesh);
    if (fault.kind == MESH_SOUND || fault.kind == MESH_NO_MEMORY) {
        return ALLOCATED(fault.kind == MESH_SOUND, err);
    }
    if (fault.kind == MESH_NO_VOLUME) {
        return INVALID(err, "/triangles", "the mesh encloses no volume");
    }
    TRY_UNDER(INVALID(err, "", "%s", causes[fault.kind]), err, "/triangles/%zu", fault.triangle);
    return STATUS_OK;
}

#define LENGTH .unit = "m", ABOVE(0, MOST_PART_SIZE), .required = true
#define TALL_SHAPES (VARIANT(SOLID_CYLINDER) | VARIANT(SOLID_CAPSULE) | VARIANT(SOLID_CONE))

static const char *const SHAPE_KINDS[] = {"box", "sphere", "cylinder", "capsule", "cone", "mesh"};
static const value_type SHAPE_KIND = {CHOICE(SHAPE_KINDS)};
static const field SHAPE_FIELDS[] = {
    {FIELD(shape_record, type, SHAPE_KIND, "The kind of solid."), .required = true},
    {FIELD(shape_record, size, VECTOR_TYPE, "Full lengths."), LENGTH,
     .variants = VARIANT(SOLID_BOX)},
    {FIELD(shape_record, radius, NUMBER_TYPE, "Of a cone, at its base."), LENGTH,
     .variants = TALL_SHAPES | VARIANT(SOLID_SPHERE)},
    {FIELD(shape_record, height, NUMBER_TYPE,
           "Along z. A capsule's leaves out its caps; a cone's apex is at +z."),
     LENGTH, .variants = TALL_SHAPES},
    {FIELD(shape_record, vertices, VECTOR_TYPE, "In the part's axes."), .form = FORM_LIST,
     IN_DESIGN, .most_items = (size_t)3 * MOST_TRIANGLES, .required = true,
     .variants = VARIANT(SOLID_MESH)},
    {FIELD(shape_record, triangles, TRIANGLE_TYPE, "Indices of vertices; a closed surface."),
     .form = FORM_LIST, .most_items = MOST_TRIANGLES, .required = true,
     .variants = VARIANT(SOLID_MESH)},
};
static const value_type SHAPE = {
    RECORD(shape_record, "shape", SHAPE_FIELDS, "A solid, centred on its part, long axis z."),
    .tagged = true, .check = check_shape};

static status check_inertia(void *record, error *err) {
    if (!inertia_is_possible(((const principal_inertia *)record)->moments)) {
        return INVALID(err, "/principal",
                       "no body has these moments: one is more than the sum of the other two");
    }
    return STATUS_OK;
}

static const field INERTIA_FIELDS[] = {
    {FIELD_AT(principal_inertia, moments, "principal", VECTOR_TYPE, "The principal moments."),
     .unit = "kg·m²", POSITIVE, .required = true},
    {FIELD(principal_inertia, frame, ROTATION_TYPE, "From the principal axes to the holder's."),
     DEFAULT(quat, 0, 0, 0, 1)},
};
const value_type INERTIA_RECORD = {
    RECORD(principal_inertia, "inertia", INERTIA_FIELDS, "Inertia about the centre of mass."),
    .check = check_inertia};

static status check_node(void *record, error *err) {
    return direction_check(((const node_record *)record)->direction, "/direction", err);
}

static const field NODE_FIELDS[] = {
    {FIELD(node_record, position, VECTOR_TYPE, "In the part's axes."), IN_DESIGN, .required = true},
    {FIELD(node_record, direction, VECTOR_TYPE, "Outwards, in the part's axes."), .required = true},
};
static const value_type NODE = {
    RECORD(node_record, "node", NODE_FIELDS, "A place where another part snaps on."),
    .check = check_node};

static const field STOCK_FIELDS[] = {
    {FIELD(stock_record, amount, NUMBER_TYPE, "Units held; the capacity if left out."),
     NOT_NEGATIVE},
    {FIELD(stock_record, capacity, NUMBER_TYPE, "Units that fit."), NOT_NEGATIVE},
};
const value_type STOCK_RECORD = {
    RECORD(stock_record, "stock", STOCK_FIELDS, "An amount of one resource.")};

static const field TANK_FIELDS[] = {
    {EXTENDS(STOCK_RECORD)},
    {FIELD(stock_record, locked, BOOLEAN_TYPE, "Whether nothing flows to or from it."),
     DEFAULT(bool, false)},
};
static const value_type TANK = {
    RECORD(stock_record, "tank", TANK_FIELDS, "A part's store of one resource.")};

#define TRAIT(member, value, text) FIELD(part_traits, member, value, text), .inherited = true

static const field TRAIT_FIELDS[] = {
    {TRAIT(shape, SHAPE, "Required, unless the catalogue gives it."), .form = FORM_OPTIONAL},
    {TRAIT(density, NUMBER_TYPE, "Gives the dry mass, where `mass` does not."), .unit = "kg/m³",
     POSITIVE, DEFAULT(double, 1000)},
    {TRAIT(mass, NUMBER_TYPE, "Dry."), .unit = "kg", POSITIVE},
    {TRAIT(center_of_mass, VECTOR_TYPE, "Replaces the shape's, in the part's axes."), IN_DESIGN},
    {TRAIT(inertia, INERTIA_RECORD, "Replaces the shape's, when dry."), .form = FORM_OPTIONAL},
    {TRAIT(nodes, NODE, "By name."), .form = FORM_MAP, .most_items = MOST_PART_ENTRIES},
    {TRAIT(resources, TANK, "By name."), .form = FORM_MAP, .most_items = MOST_PART_ENTRIES},
    {TRAIT(components, COMPONENT_RECORD, "What it does."), .form = FORM_LIST,
     .most_items = MOST_PART_ENTRIES},
    {TRAIT(friction, NUMBER_TYPE, "Coulomb's coefficient."), NOT_NEGATIVE, DEFAULT(double, 0.6)},
    {TRAIT(restitution, NUMBER_TYPE, "The share of speed kept in a bounce."), BETWEEN(0, 1),
     DEFAULT(double, 0)},
    {TRAIT(crash_speed, NUMBER_TYPE, "A faster hit destroys it."), .unit = "m/s", NOT_NEGATIVE,
     DEFAULT(double, 10)},
    {TRAIT(drag_coefficient, NUMBER_TYPE, "Over the shape's mean cross-section."), BETWEEN(0, 1000),
     DEFAULT(double, 1)},
    {TRAIT(cost, NUMBER_TYPE, "In funds, to launch it as it is filled."),
     BETWEEN(0, MOST_FUNDS / 10)},
};
const value_type PART_TRAITS = {RECORD(part_traits, "part", TRAIT_FIELDS, "")};

static status check_has_shape(const part_traits *traits, error *err) {
    return traits->shape ? STATUS_OK : INVALID(err, "/shape", "is required");
}

static status check_part(void *record, error *err) {
    const part_record *part = record;
    return part->ref ? STATUS_OK : check_has_shape(&part->traits, err);
}

static const field PLACED_FIELDS[] = {
    {FIELD(part_record, id, ID_TYPE, "Unique among the parts; generated if left out.")},
    {FIELD(part_record, name, TEXT_TYPE, "For people.")},
    {FIELD(part_record, ref, ID_TYPE, "A catalogue part, which gives what this leaves out.")},
    {FIELD(part_record, position, VECTOR_TYPE,
           "In design axes. If left out: snapped on by its edge's nodes, else the origin."),
     IN_DESIGN},
    {FIELD(part_record, rotation, ROTATION_TYPE, "From the part's axes to design axes.")},
    {EMBED(part_record, traits, PART_TRAITS)},
    {META(part_record)},
};
static const value_type PLACED = {RECORD(part_record, "part", PLACED_FIELDS, ""),
                                  .check = check_part};

static const field DESIGN_PART_FIELDS[] = {
    {EXTENDS(PLACED)},
    {FIELD(part_record, stage, INTEGER_TYPE,
           "For its engines, RCS, parachutes and decouplers that have none."),
     BETWEEN(1, MOST_PARTS)},
};
const value_type DESIGN_PART = {
    RECORD(part_record, "part", DESIGN_PART_FIELDS, "A part of a design.")};

static const field HOME_FIELDS[] = {
    {FIELD(part_home, vessel, ID_TYPE, "The docked vessel that it belongs to."), .required = true},
    {FIELD(part_home, id, ID_TYPE, "Its id there."), .required = true},
    {FIELD(part_home, position, VECTOR_TYPE, "In that vessel's design axes."), IN_DESIGN,
     .required = true},
    {FIELD(part_home, rotation, ROTATION_TYPE, "Likewise."), .required = true},
};
static const value_type HOME = {
    RECORD(part_home, "part_home", HOME_FIELDS, "What undocking gives back to a part.")};

static const field ROW_FIELDS[] = {
    {EXTENDS(PLACED)},
    {FIELD(part_record, ref_revision, INTEGER_TYPE, "The revision of `ref` at launch.")},
    {FIELD(part_record, parent, ID_TYPE, "The parent in the first edge whose child this is."),
     .read_only = true},
    {FIELD(part_record, island, ID_TYPE, "The island that it is in."), .read_only = true},
    {FIELD(part_record, home, HOME, "Left out if it is this vessel's own."), .form = FORM_OPTIONAL},
};
const value_type PART_ROW = {RECORD(part_record, "vessel_part", ROW_FIELDS, "")};

static const field TANKS_FIELDS[] = {{TRAIT(resources, TANK, ""), .form = FORM_MAP}};
const value_type PART_TANKS = {RECORD(part_traits, "tanks", TANKS_FIELDS, "")};

static const field VESSEL_PART_FIELDS[] = {
    {EXTENDS(PART_ROW)},
    {FIELD(part_record, crew, OCCUPANT_RECORD, "Who is in it, by id."), .form = FORM_LIST,
     .most_items = MOST_PART_ENTRIES, .read_only = true},
};
const value_type VESSEL_PART = {
    RECORD(part_record, "vessel_part", VESSEL_PART_FIELDS, "A part of a vessel.")};

static status check_catalog_part(void *record, error *err) {
    return check_has_shape(&((const catalog_part *)record)->traits, err);
}

static const field CATALOG_FIELDS[] = {
    {FIELD(catalog_part, ref, ID_TYPE, "What designs call it.")},
    {FIELD(catalog_part, name, TEXT_TYPE, "For people.")},
    {FIELD(catalog_part, revision, INTEGER_TYPE, "Rises with each change."), .read_only = true},
    {EMBED(catalog_part, traits, PART_TRAITS)},
    {META(catalog_part)},
};
const value_type CATALOG_PART = {
    RECORD(catalog_part, "catalog_part", CATALOG_FIELDS, "A part that designs use by reference."),
    .check = check_catalog_part};

static const field STORED_CATALOG_FIELDS[] = {
    {EXTENDS(CATALOG_PART)},
    {FIELD(catalog_part, retired, BOOLEAN_TYPE, "Kept only for vessels launched with it."),
     DEFAULT(bool, false)},
};
const value_type STORED_CATALOG_PART = {RECORD(catalog_part, "stored_catalog_part",
                                               STORED_CATALOG_FIELDS,
                                               "One revision of a catalogue part.")};
