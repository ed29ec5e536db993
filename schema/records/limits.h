/* The stated limits on input. Each is refused by name, and docs/api.md lists them. */
#ifndef SCHEMA_RECORDS_LIMITS_H
#define SCHEMA_RECORDS_LIMITS_H

enum {
    MOST_BODY_BYTES = 16 << 20,
    MOST_IMPORT_BYTES = 256 << 20,
    MOST_PARTS = 10000,
    MOST_EDGES = 4 * MOST_PARTS,
    MOST_LAUNCHED_PARTS = 500000, /* In one request. */
    MOST_TRIANGLES = 100000,
    MOST_SAMPLES = 100000,
    MOST_PAGE_ITEMS = 10000,
    MOST_BODIES = 1000,
    MOST_OBSERVERS = 1000,
    MOST_EFFECTS = 256,    /* On one vessel. */
    MOST_PLANNED = 1000,   /* Commands, likewise. */
    MOST_STAGES = 256,     /* That are worked out for a design. */
    MOST_CONTRACTS = 1000, /* That are active. */
    MOST_CONDITIONS = 16,  /* Of one contract. */
    MOST_ALARMS = 10000,   /* That are pending. */
    MOST_SUPPLIES = 16,    /* Of one member of the crew. */
    MOST_KERNELS = 64,
    MOST_RESOURCES = 1000,
    MOST_FIELDS = 1000,
    MOST_MODELS = 100,       /* In one field. */
    MOST_AIR_ROWS = 1000,    /* In one curve or table. */
    MOST_DEGREE = 360,       /* Of a spherical harmonic. */
    MOST_HARMONICS = 400000, /* Highest degree times highest order, summed over a system. */
    MOST_PART_ENTRIES = 256  /* Nodes, stores, components or crew on one part. */
};

#define LEAST_LENGTH 1e-6    /* m; of one that is divided by */
#define MOST_DISTANCE 1e20   /* m */
#define MOST_PART_SIZE 1e9   /* m */
#define MOST_SPEED 299792458 /* m/s */
#define MOST_SPIN 1e6        /* rad/s */
#define MOST_ANGLE 1e12      /* degrees */
#define MOST_FUNDS 1e13      /* Every hundredth up to here is a double of its own. */

#define ANY_TIME .unit = "s", BETWEEN(-TIME_LIMIT - 1, TIME_LIMIT + 1)
#define ANY_DISTANCE .unit = "m", BETWEEN(-MOST_DISTANCE, MOST_DISTANCE)
#define ANY_VELOCITY .unit = "m/s", BETWEEN(-MOST_SPEED, MOST_SPEED)
#define ANY_SPIN .unit = "rad/s", BETWEEN(-MOST_SPIN, MOST_SPIN)
#define ANY_ANGLE .unit = "degrees", BETWEEN(-MOST_ANGLE, MOST_ANGLE)
#define IN_DESIGN .unit = "m", BETWEEN(-MOST_PART_SIZE, MOST_PART_SIZE)

#endif
