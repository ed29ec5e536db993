/* Commands, which a client gives a vessel for now or for its flight plan. */
#ifndef SCHEMA_RECORDS_COMMAND_H
#define SCHEMA_RECORDS_COMMAND_H

#include "schema/records/effect.h"
#include "schema/records/part.h"

typedef enum command_kind {
    COMMAND_DECOUPLE,
    COMMAND_DOCK,
    COMMAND_UNDOCK,
    COMMAND_SWAP_PART,
    COMMAND_SET,
    COMMAND_PIN,
    COMMAND_UNPIN,
    COMMAND_STAGE,
    COMMAND_THROTTLE,
    COMMAND_ATTITUDE,
    COMMAND_BURN,
    COMMAND_TRANSFER
} command_kind;

typedef enum hold_kind {
    HOLD_UNSTATED,
    HOLD_PROGRADE,
    HOLD_RETROGRADE,
    HOLD_NORMAL,
    HOLD_ANTINORMAL,
    HOLD_RADIAL_OUT,
    HOLD_RADIAL_IN,
    HOLD_UP,
    HOLD_CURRENT,
    HOLD_OFF
} hold_kind;

/* Only the members of its `type` mean anything. */
typedef struct command_record {
    command_kind type;
    const char *id;
    moment at;
    double after; /* Becomes an `at` when the command is planned. */
    const char *edge, *part;
    const char *target, *port, *target_port;
    const char *vessel;
    double impulse;
    const char *ref;
    part_record *with;
    const char *component, *resource;
    bool active, locked;
    double speed, position;
    double value;
    hold_kind hold;
    vec3 direction;
    quat rotation;
    effect_frame frame;
    vec3 delta_v;
    double duration;
    bool impulsive;
    const char *from, *to;
    double amount;
    const char *meta;
} command_record;

typedef LIST_OF(command_record) command_list;

extern const value_type COMMAND_CHOICE, COMMAND_RECORD;

#endif
