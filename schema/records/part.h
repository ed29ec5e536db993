/* Parts, in a design, on a vessel and in the catalogue. A procedural part carries its traits by
 * value; one with a `ref` leaves out whatever it takes from the catalogue. */
#ifndef SCHEMA_RECORDS_PART_H
#define SCHEMA_RECORDS_PART_H

#include "physics/mass/properties.h"
#include "physics/mass/solid.h"
#include "schema/records/component.h"
#include "schema/records/crew.h"

typedef struct shape_record {
    solid_kind type;
    vec3 size;
    double radius, height;
    LIST_OF(vec3) vertices;
    LIST_OF(triangle) triangles;
} shape_record;

typedef struct node_record {
    const char *name;
    vec3 position, direction;
} node_record;

/* An amount of one resource: in a part's tank, or summed over a vessel. */
typedef struct stock_record {
    const char *resource;
    double amount, capacity;
    bool locked; /* Of a tank. */
} stock_record;

typedef LIST_OF(stock_record) stock_list;

/* What a part is, wherever it is placed. */
typedef struct part_traits {
    shape_record *shape;
    double density, mass;
    vec3 center_of_mass;
    principal_inertia *inertia;
    LIST_OF(node_record) nodes;
    stock_list resources;
    LIST_OF(component_record) components;
    double friction, restitution, crash_speed, drag_coefficient;
    double cost;
} part_traits;

/* What a part was before its vessel was absorbed by docking, and will be again. */
typedef struct part_home {
    const char *vessel, *id;
    vec3 position;
    quat rotation;
} part_home;

typedef struct part_record {
    const char *id, *name, *ref;
    vec3 position;
    quat rotation;
    part_traits traits;
    const char *meta;
    int64_t stage; /* Only in a design, and only above 0: for its components. */
    /* Only on a vessel: */
    int64_t ref_revision;
    const char *parent, *island;
    part_home *home; /* Null if it is the vessel's own. */
    crew_list crew;  /* By id. */
} part_record;

typedef LIST_OF(part_record) part_list;

typedef struct catalog_part {
    const char *ref, *name;
    int64_t revision;
    bool retired; /* Replaced or deleted, and kept for the vessels that were launched with it. */
    part_traits traits;
    const char *meta;
} catalog_part;

typedef LIST_OF(catalog_part) catalog_list;

/* PART_ROW is a VESSEL_PART without its crew. */
extern const value_type INERTIA_RECORD, STOCK_RECORD, PART_TRAITS, DESIGN_PART, PART_ROW,
    PART_TANKS, VESSEL_PART, CATALOG_PART, STORED_CATALOG_PART;

/* Returns the shape as physics takes it. The two share a mesh's memory. */
solid shape_solid(const shape_record *shape);

/* Returns the part called `id`, or null. */
part_record *parts_find(part_list parts, const char *id);

/* Returns the whole record of one who is in a part of the vessel `id`. */
crew_record part_occupant(const part_record *part, size_t seat, const char *id);

/* The part then shares the member's memory. Refuses one too many. */
status part_add_occupant(part_record *part, crew_record member, arena *memory, error *err);
void part_remove_occupant(part_record *part, size_t seat);

#endif
