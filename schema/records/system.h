/* Planet systems, and the ways to state an orbit. */
#ifndef SCHEMA_RECORDS_SYSTEM_H
#define SCHEMA_RECORDS_SYSTEM_H

#include "physics/orbit/conic.h"
#include "schema/records/atmosphere.h"
#include "schema/records/harmonics.h"

/* One of three forms of size and shape, and the angles. */
typedef struct orbit_record {
    double altitude;
    double periapsis_altitude, apoapsis_altitude;
    double semi_major_axis, eccentricity;
    double inclination_deg, ascending_node_deg, periapsis_argument_deg, mean_anomaly_deg;
} orbit_record;

typedef struct body_record {
    const char *name;
    double gm, radius;
    const char *parent;
    orbit_record *orbit;
    double soi;
    double rotation_period, initial_rotation_deg;
    vec3 pole;
    zonal_list zonal;
    harmonics_record *harmonics;
    vec3 magnetic_moment;
    atmosphere_record *atmosphere;
    bool ocean;
    double luminosity;
    int64_t spice_id;
    const char *meta;
} body_record;

typedef LIST_OF(body_record) body_list;

typedef struct system_record {
    const char *name;
    body_list bodies;
    const char *meta;
} system_record;

extern const value_type ORBIT_RECORD, BODY_RECORD, SYSTEM_RECORD;

/* Gives the elements, in radians, of `orbit` about a body of `radius` [m]. */
status orbit_elements(const orbit_record *orbit, double radius, orbital_elements *elements,
                      error *err);

/* Returns the body called `name` in any letter case, or null. */
const body_record *system_find_body(const system_record *system, const char *name);

#endif
