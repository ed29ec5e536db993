/* How a vessel is being flown: its throttle, where it is to point, a burn, and the stick. */
#ifndef SCHEMA_RECORDS_HELM_H
#define SCHEMA_RECORDS_HELM_H

#include "schema/records/effect.h"

/* Where the control frame is to point. With neither a direction nor a rotation, anywhere. */
typedef struct aim_record {
    effect_frame frame;
    vec3 direction; /* A unit vector, for the nose. */
    quat rotation;
} aim_record;

typedef enum burn_phase {
    BURN_NONE,
    BURN_TURNING, /* In physics, towards its direction. */
    BURN_READY,
    BURN_FIRING
} burn_phase;

typedef struct burn_record {
    burn_phase phase;
    double ends; /* With `delta_v`, as the anchor's thrust gives it; or when turning is given up. */
    double delta_v; /* [m/s] Left at the anchor's start. Left out, it goes by time. */
    vec3 direction; /* With `delta_v`: a unit vector in inertial axes. */
    double thrust;  /* [N] Likewise, throughout the anchor. */
} burn_record;

/* What PUT controls takes. */
typedef struct controls_record {
    double throttle;
    vec3 rotate, translate;
    double expires;
} controls_record;

typedef struct helm_record {
    double throttle;
    aim_record hold;
    burn_record burn;
    vec3 rotate, translate; /* The stick. */
    double stick_ends;
} helm_record;

/* The attitude of a vessel that is out of the solver and holds an aim. */
typedef struct pointing_record {
    effect_frame frame;
    quat rotation; /* From design axes to the frame's. */
} pointing_record;

extern const value_type HELM_RECORD, CONTROLS_RECORD, POINTING_RECORD;

#define NO_AIM ((aim_record){EFFECT_INERTIAL, NO_VECTOR, NO_ROTATION})
#define NO_BURN ((burn_record){BURN_NONE, NAN, NAN, NO_VECTOR, NAN})

static inline bool aim_is_set(const aim_record *aim) {
    return !isnan(aim->direction.x) || !isnan(aim->rotation.w);
}

#endif
