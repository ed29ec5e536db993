/* What is computed for replies and never stored: states, and the records that carry them. */
#ifndef SCHEMA_RECORDS_VIEW_H
#define SCHEMA_RECORDS_VIEW_H

#include "schema/records/event.h"
#include "schema/records/vessel.h"

typedef enum situation {
    SITUATION_NONE,
    SITUATION_ORBITING,
    SITUATION_ESCAPING,
    SITUATION_SUBORBITAL,
    SITUATION_FLYING,
    SITUATION_LANDED,
    SITUATION_SPLASHED,
    SITUATION_DESTROYED
} situation;

typedef struct orbit_view {
    const char *body;
    double time;
    double semi_major_axis, eccentricity;
    double inclination_deg, ascending_node_deg, periapsis_argument_deg, mean_anomaly_deg;
    double periapsis_altitude, apoapsis_altitude, period;
} orbit_view;

typedef struct surface_view {
    double latitude_deg, longitude_deg, altitude, speed;
} surface_view;

typedef struct state_view {
    double time;
    const char *utc;
    const char *body;
    frame_kind frame;
    vec3 position, velocity;
    quat rotation;
    vec3 angular_velocity, acceleration, angular_acceleration, angular_momentum;
    double mass;
    situation situation;
    simulation_state simulation;
    bool pinned;
    orbit_view *orbit;
    surface_view *surface;
    stock_list resources;
} state_view;

typedef struct listed_state {
    const char *id;
    state_view state;
} listed_state;

typedef struct vessel_view {
    vessel_record vessel;
    state_view state;
} vessel_view;

typedef struct island_view {
    island_record island;
    vec3 position, velocity;
    quat rotation;
    vec3 angular_velocity;
} island_view;

typedef struct body_state_view {
    double time;
    const char *utc;
    const char *body;
    vec3 position, velocity;
    quat rotation;
    vec3 angular_velocity;
    orbit_view *orbit;
} body_state_view;

typedef struct sample_view {
    double time;
    const char *utc;
    const char *body;
    vec3 position, velocity;
    surface_view *surface;
    double sunlight, mass;
    stock_list resources;
} sample_view;

/* What samples have besides a time and a state. */
typedef struct sample_fields {
    bool utc, surface, sunlight, mass, all_resources;
    text_list resources; /* Those named, and then with `all_resources` any other that one has. */
} sample_fields;

typedef struct segment_view {
    const char *body;
    double start, end;
    orbit_view *orbit;
} segment_view;

typedef struct trajectory_view {
    const char *vessel;
    double from, to;
    LIST_OF(segment_view) segments;
    event_list events;
    LIST_OF(sample_view) samples;
    sample_fields fields; /* Not in the JSON. */
} trajectory_view;

typedef struct eclipse_view {
    double start, end, duration;
    const char *start_utc, *end_utc;
    const char *body, *star;
} eclipse_view;

typedef struct approach_view {
    double time;
    const char *utc;
    double distance, speed;
} approach_view;

typedef struct command_result {
    command_kind type;
    const char *id;
    double at, time;
    const char *utc;
    event_list events;
    LIST_OF(vessel_view) vessels;
    const char *meta;
} command_result;

extern const value_type STATE_VIEW, LISTED_STATE, VESSEL_VIEW, ISLAND_VIEW, BODY_STATE_VIEW,
    TRAJECTORY_VIEW, ECLIPSE_VIEW, APPROACH_VIEW, COMMAND_RESULT;

#endif
