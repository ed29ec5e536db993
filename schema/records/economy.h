/* All that changes a vessel's resources throughout one anchor, without its parts. Like dynamics it
 * is a copy, so that amounts at any time can be replayed from the anchor alone. */
#ifndef SCHEMA_RECORDS_ECONOMY_H
#define SCHEMA_RECORDS_ECONOMY_H

#include "schema/records/fields.h"

/* The tanks of one resource that share freely. It may have none, and so no capacity. */
typedef struct pool_record {
    const char *resource;
    double amount, capacity;
    double mass_per_unit; /* [kg] */
    bool locked;          /* Nothing flows to or from it, and it does not stave off running out. */
    double emptied;       /* When its resource last fell to zero, if it has. */
    double spent;         /* By steering in physics, and not yet taken from the amount. */
} pool_record;

typedef struct flow_record {
    int64_t pool; /* An index. */
    double rate;  /* [1/s] Into the pool at full speed; negative for an input. */
    bool dumped;  /* What does not fit is vented, and slows nothing. */
} flow_record;

typedef enum need_state { NEED_NONE, NEED_MET, NEED_SHORT } need_state;

/* A component as it runs. All its flows slow together, to a share of their rates. */
typedef struct process_record {
    LIST_OF(flow_record) flows;
    bool solar;      /* Its rates are for 1361 W/m², square on. */
    vec3 normal;     /* A unit vector in design axes. Left out, it tracks the star. */
    double share;    /* If not left out, the motion depends on its running at this share. */
    need_state need; /* Unless NEED_NONE, it supplies crew, and they depend on this being so. */
} process_record;

/* A pipe, for one resource. */
typedef struct duct_record {
    int64_t from, to; /* Pools. */
    double max_rate;  /* [1/s] Left out, there is no limit. */
} duct_record;

typedef LIST_OF(pool_record) pool_list;
typedef LIST_OF(process_record) process_list;
typedef LIST_OF(duct_record) duct_list;

typedef struct economy_record {
    double time; /* At which the pools hold their amounts. */
    pool_list pools;
    process_list processes;
    duct_list ducts;
    model_list light_models; /* The save's own, of `sunlight`. */
    double mass_rate;        /* [kg/s] If not left out, the motion depends on this being the sum. */
} economy_record;

extern const value_type ECONOMY_RECORD;

/* Returns whether any of its processes follows the sunlight. */
bool economy_is_solar(const economy_record *economy);

/* Returns how crew fare whose process runs at `share`. */
need_state need_at_share(double share);

#endif
