/* What it takes to launch a vessel: a design, and one placement of its centre of mass. */
#ifndef SCHEMA_RECORDS_LAUNCH_H
#define SCHEMA_RECORDS_LAUNCH_H

#include "schema/records/design.h"
#include "schema/records/handling.h"
#include "schema/records/system.h"

typedef struct orbit_placement {
    const char *body;
    orbit_record orbit;
    moment time;
    double period; /* Ignored, so that a state's orbit can be sent back. */
} orbit_placement;

typedef struct state_placement {
    const char *body;
    state_vector state;
    moment time;
} state_placement;

typedef struct surface_placement {
    const char *body;
    double latitude_deg, longitude_deg, altitude;
} surface_placement;

typedef struct near_placement {
    const char *vessel;
    state_vector relative;
} near_placement;

typedef struct launch_record {
    const char *id, *name;
    NAMED(design_record) design;
    orbit_placement *orbit;
    state_placement *state;
    surface_placement *surface;
    near_placement *near;
    quat rotation;
    vec3 angular_velocity;
    bool expendable;
    handling_record handling;
    const char *meta;
} launch_record;

extern const value_type LAUNCH_RECORD;

#endif
