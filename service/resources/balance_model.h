/* The inside of a balance, shared by the files that solve it.
 *
 * Pools become junctions, and processes and ducts become movers, which tap junctions. Each junction
 * has one control, a stage and a level within it, and every mover's speed follows from the controls
 * of the junctions that it taps. A junction's net flow moves one way as its control does, so it can
 * be settled alone; the balance is where all are settled at once. */
#ifndef SERVICE_RESOURCES_BALANCE_MODEL_H
#define SERVICE_RESOURCES_BALANCE_MODEL_H

#include "service/resources/balance.h"
#include "service/resources/balance_graph.h"

/* A net flow within this share of the gross is round-off. */
#define BALANCE_TOLERANCE 1e-13

/* From the greatest want to the greatest glut. */
typedef enum junction_stage {
    JUNCTION_RATIONED, /* Empty: what draws on it runs at `level`. */
    JUNCTION_DRAINING, /* It loses more than its ducts can bring. */
    JUNCTION_PULLING,  /* Each duct into it is asked for `level` of its demand. */
    JUNCTION_FREE,
    JUNCTION_PUSHING, /* Full: each duct out of it is offered `level` of its supply. */
    JUNCTION_VENTING, /* Full: it takes `level` of what is dumped. */
    JUNCTION_CHOKED   /* Full: what feeds it runs at `level`. */
} junction_stage;

typedef struct tap {
    size_t mover, junction;
    double rate; /* Into the junction, at a speed of 1. */
    bool dumped;
} tap;

/* A pool, or all the pools on a ring of ducts. */
typedef struct junction {
    const tap **taps;
    size_t tap_count;
    bool piped;

    pool_bounds bounds;
    double demand; /* [1/s] The most that it and all down its ducts could use. */
    double supply,
        excess; /* [1/s] The most that it and all up them could make: undumped, dumped. */
    junction_stage stage;
    double level; /* From 0 to 1. */
    bool stale;   /* A neighbour has changed since it was settled. */

    double rate;          /* [1/s] The net flow, in the end. */
    double open_capacity; /* Of those of its pools that can follow it. */
} junction;

/* A process, whose speed is its share; or a duct, whose speed is its flow, and whose taps are its
 * source and its target. One with no taps moves nothing. */
typedef struct mover {
    tap *taps;
    size_t tap_count;
    bool duct, blocked;
    double top_speed;
    double speed; /* In the end. */
} mover;

struct balance {
    const economy_record *economy;
    size_t *junction_of;         /* By pool. */
    LIST_OF(junction) junctions; /* A duct's target comes before its source. */
    LIST_OF(mover) movers;       /* The processes, then the ducts. */
    LIST_OF(tap) taps;
    size_t *sweep; /* The junctions, each before those that feed it, but for loops. */
    digraph graph;
    struct loop_room *loops;
    int64_t taps_read;
};

/* A quantity near the present controls: offset + slope × the level of the junction `governor`. */
typedef struct linear {
    double value, offset, slope;
    size_t governor; /* Or NO_INDEX. */
} linear;

/* A junction's flows: net = offset + slope × its own level. */
typedef struct tally {
    double net, gross, offset, slope;
} tally;

/* Fills in the junctions, movers, taps and sweep. */
status balance_lay_out(balance *scales, arena *memory, error *err);

linear mover_speed(const balance *scales, const mover *subject);

/* Returns the flow [1/s] into the tap's junction, less what is vented. */
linear tap_flow(balance *scales, const tap *subject);

/* Returns whether the junction's level is what keeps its net flow at zero. */
bool junction_is_held(const junction *subject);

/* Moves a junction's control `stride` of the way to the mildest that suits it. If that is a change,
 * marks its neighbours stale and returns true. */
bool junction_settle(balance *scales, size_t index, double stride);

/* Marks the junction and its neighbours stale. */
void junction_disturb(balance *scales, size_t index);

#endif
