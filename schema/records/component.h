/* Components: what a part does, as data. */
#ifndef SCHEMA_RECORDS_COMPONENT_H
#define SCHEMA_RECORDS_COMPONENT_H

#include "schema/codec/field.h"

typedef enum component_kind {
    COMPONENT_ENGINE,
    COMPONENT_RCS,
    COMPONENT_REACTION_WHEEL,
    COMPONENT_CONTROL,
    COMPONENT_CONVERTER,
    COMPONENT_SOLAR_PANEL,
    COMPONENT_DECOUPLER,
    COMPONENT_DOCKING_PORT,
    COMPONENT_PARACHUTE
} component_kind;

typedef struct resource_rate {
    const char *resource;
    double rate;
} resource_rate;

typedef LIST_OF(resource_rate) rate_list;

typedef struct nozzle_record {
    vec3 position, direction;
} nozzle_record;

/* Only the members of its `type` mean anything. */
typedef struct component_record {
    component_kind type;
    const char *id;
    bool active;
    int64_t stage;
    bool staged; /* Its stage has fired. */
    bool lit;
    double opened, open; /* When a parachute began to, and the share of its area that is. */
    double thrust, isp, isp_sea_level, gimbal_deg, min_throttle;
    rate_list propellants;
    vec3 direction;
    int64_t ignitions;
    LIST_OF(nozzle_record) nozzles;
    double torque;
    quat frame;
    rate_list inputs, outputs;
    text_list dump;
    double rate;
    const char *resource;
    bool tracking;
    vec3 normal;
    const char *edge;
    double impulse;
    const char *node;
    double size, capture_range, capture_speed;
    const char *parting; /* Shared with the port that it has left, until they are out of range. */
    double area, deploy_altitude;
    const char *meta;
} component_record;

extern const value_type COMPONENT_CHOICE, COMPONENT_RECORD;

/* Returns a component of `type` that has only its defaults. */
component_record component_of(component_kind type);

/* Refuses a direction of zero length, at `pointer`. One that was left out passes. */
status direction_check(vec3 direction, const char *pointer, error *err);

#endif
