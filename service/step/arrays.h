/* The flat arrays of a physics step. They grow when more is awake than ever was, and never in a
 * steady step. Nothing in them outlasts it. */
#ifndef SERVICE_STEP_ARRAYS_H
#define SERVICE_STEP_ARRAYS_H

#include "physics/collision/sweep.h"
#include "physics/rigid/step.h"
#include "service/components/component.h"
#include "service/motion/dynamics.h"
#include "service/vessel/rig.h"
#include "service/world/residents.h"

/* One vessel in the step. Those that are awake come first, by id, and then those that only push. */
typedef struct flyer {
    vessel *craft;
    /* These four spare some passes a visit to the vessel. */
    size_t island_count;
    bool has_rigid_edges, breakable, had_contacts;
    pose start;             /* At the step's start. */
    rigid_body free;        /* At its end, had nothing touched it. */
    state_vector reference; /* Its conic there. */
    airflow air;
    double share;         /* Of the step, for which its anchor has held. */
    rigid_motion *links;  /* At the start, kept for the loads. */
    rigid_motion *moving; /* What the scene steps. */
    size_t first_bearing, bearing_count;
    size_t first_effort, effort_count;
    bool steering;      /* It has yet to settle on its aim, or is flown by hand. */
    bool runs_low;      /* Steering has spent much of what some pool held. */
    bool struck_ground; /* Hard enough to lose a part. */
    bool coasts;        /* Its anchor stands as it is, with nothing to plan. */
    bool jolted;        /* It has left the path that its anchor tells. */
} flyer;

/* A force that contact or water puts on one part, about its island's centre of mass. */
typedef struct bearing {
    uint32_t part;
    wrench load;
} bearing;

/* A part that was hit too hard, and by what. */
typedef struct crash {
    uint32_t flyer, part, other;
    double speed;
} crash;

/* The physical vessels that can collide, and which of them are near each other. */
typedef struct crowd {
    ARRAY_OF(vessel *) members;
    ARRAY_OF(swept_box) boxes;
    size_t guided_count;
    box_pairs near;
    ARRAY_OF(uint32_t) sets;
    ARRAY_OF(bool) restless; /* By set. */
    sweeper *sweeps;
    bool searches;       /* It has been asked for the next meeting before. */
    int64_t next_search; /* The grid step before which the next meeting is not looked for again. */
} crowd;

typedef struct step_arrays {
    double start, duration; /* [s] */
    int64_t index;
    size_t awake_count;
    ARRAY_OF(flyer) flyers;
    ARRAY_OF(mechanism) mechanisms;
    ARRAY_OF(rigid_motion) links;
    ARRAY_OF(contact_memory) remembered;
    ARRAY_OF(bearing) bearings;
    ARRAY_OF(uint32_t) broken_edges, broken_parts;
    ARRAY_OF(crash) crashes;
    effort_list efforts;
    bank banks[BANK_COUNT]; /* These two are for one vessel at a time. */
    ARRAY_OF(double) available;
    crowd neighbours;
    scene *stage;
    scene_report report;
} step_arrays;

/* Makes them, if the world has none. */
status step_arrays_open(world *live, error *err);

#endif
