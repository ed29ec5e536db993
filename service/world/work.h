/* The measure by which a prediction is refused as too costly. It counts operations and not wall
 * time, so the same request is taken or refused on every machine. A unit is about 0.1 µs. */
#ifndef SERVICE_WORLD_WORK_H
#define SERVICE_WORLD_WORK_H

enum {
    WORK_OF_A_STEP = 4, /* For one vessel. */
    WORK_OF_A_FORCED_STEP = 20,
    WORK_OF_AN_INTEGRATOR_STEP = 80,
    PARTS_A_UNIT_OF_WORK = 4, /* Their loads, in a step. */
    WORK_OF_A_LOOK = 5,       /* For one observer. */
    WORK_OF_A_MILESTONE = 1000,
    PREDICTION_WORK_LIMIT = 50000000
};

#endif
