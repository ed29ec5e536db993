/* Commands, which a client gives a vessel, and what comes of one. */
#ifndef SCHEMA_RECORDS_COMMAND_H
#define SCHEMA_RECORDS_COMMAND_H

#include "schema/records/view.h"

typedef enum command_kind {
    COMMAND_DECOUPLE,
    COMMAND_DOCK,
    COMMAND_UNDOCK,
    COMMAND_SWAP_PART,
    COMMAND_SET,
    COMMAND_PIN,
    COMMAND_UNPIN
} command_kind;

/* Only the members of its `type` mean anything. */
typedef struct command_record {
    command_kind type;
    const char *edge, *part;
    const char *target, *port, *target_port;
    const char *vessel;
    double impulse;
    const char *ref;
    part_record *with;
    const char *component;
    bool active;
    double speed, position;
    const char *meta;
} command_record;

typedef struct command_result {
    command_kind type;
    double time;
    const char *utc;
    event_list events;
    LIST_OF(vessel_view) vessels;
    const char *meta;
} command_result;

extern const value_type COMMAND_CHOICE, COMMAND_RECORD, COMMAND_RESULT;

#endif
