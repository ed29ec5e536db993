/* Our engine, driven through scene_step as the service drives it. */
#include <stdio.h>

#include "tools/bench/rigid/engine.h"
#include "tools/bench/rigid/flight.h"

enum { CRAFTS_A_RUN = 32 };

typedef struct our_world {
    scene *stage;
    scene_def def;
    convex *cube;
    flight *flights; /* By mechanism. */
    ARRAY_OF(contact_memory) remembered;
    bool warned;
} our_world;

static void destroy(void *context) {
    our_world *world = context;
    for (size_t i = 0; i < world->def.count; i++) {
        flight_free(&world->flights[i], &world->def.mechanisms[i]);
    }
    scene_destroy(world->stage);
    convex_destroy(world->cube);
    free(world->def.mechanisms);
    free(world->flights);
    free(world->remembered.items);
    free(world);
}

static void *create(const engine_setup *setup) {
    const layout *plan = setup->plan;
    our_world *world = calloc(1, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->stage = scene_create();
    world->cube = convex_create(&(solid){.kind = SOLID_BOX, .size = {1, 1, 1}});
    world->flights = calloc(plan->crafts.count, sizeof *world->flights);
    world->def = (scene_def){.duration = STEP_DURATION,
                             .simd = setup->simd,
                             .pool = setup->pool,
                             .mechanisms = calloc(plan->crafts.count, sizeof(mechanism))};
    bool built = world->stage && world->cube && world->flights && world->def.mechanisms;
    for (size_t i = 0; built && i < plan->crafts.count; i++) {
        world->def.count++;
        built = flight_begin(&world->flights[i], &world->def.mechanisms[i], plan,
                             &plan->crafts.items[i], world->cube);
    }
    if (!built) {
        destroy(world);
        return NULL;
    }
    return world;
}

static void before_step(void *context, size_t first, size_t end, size_t worker) {
    (void)worker;
    our_world *world = context;
    rigid_body *bodies[CRAFTS_A_RUN] = {0};
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        bodies[count] = flight_before_step(&world->flights[i], &world->def.mechanisms[i]);
        count += bodies[count] != NULL;
    }
    rigid_step_all(world->def.simd, bodies, count);
    for (size_t i = first; i < end; i++) {
        world->def.mechanisms[i].free_rotation = world->flights[i].lone.rotation;
    }
}

static void after_step(void *context, size_t first, size_t end, size_t worker) {
    (void)worker;
    our_world *world = context;
    for (size_t i = first; i < end; i++) {
        flight_after_step(&world->flights[i], &world->def.mechanisms[i], world->def.simd);
    }
}

/* Such a craft is left as it was, which the gauges might take for accuracy. */
static void warn_if_unstable(our_world *world) {
    for (size_t i = 0; i < world->def.count && !world->warned; i++) {
        if (world->def.mechanisms[i].result.unstable) {
            fprintf(stderr, "vesseld-bench: craft %zu could not be solved\n", i);
            world->warned = true;
        }
    }
}

static bool step(void *context) {
    our_world *world = context;
    scene_def *def = &world->def;
    scene_report found;
    parallel_for(def->pool, def->count, CRAFTS_A_RUN, before_step, world);
    if (!scene_step(world->stage, def, &found) ||
        !ARRAY_RESIZE(world->remembered, found.contact_count)) {
        return false;
    }
    parallel_for(def->pool, def->count, CRAFTS_A_RUN, after_step, world);
    for (size_t i = 0; i < found.contact_count; i++) {
        world->remembered.items[i] = found.contacts[i].memory;
    }
    def->remembered = world->remembered.items;
    def->remembered_count = found.contact_count;
    warn_if_unstable(world);
    return true;
}

static void read_boxes(const void *context, rigid_motion *boxes) {
    const our_world *world = context;
    for (size_t i = 0; i < world->def.count; i++) {
        const flight *own = &world->flights[i];
        flight_read(own, &world->def.mechanisms[i], &boxes[own->model.design->first_box]);
    }
}

const engine ENGINE_OURS = {create, step, read_boxes, destroy};
