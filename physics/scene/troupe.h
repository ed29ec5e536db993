/* A *troupe* is a run of groups of one method that is prepared, solved and concluded together, in
 * one worker's memory. No group's result depends on the others in it. */
#ifndef PHYSICS_SCENE_TROUPE_H
#define PHYSICS_SCENE_TROUPE_H

#include "physics/scene/stage.h"

enum { PLAYERS_A_TASK = 128 };

typedef struct troupe {
    scene *stage;
    scene_worker *own;
    thread_pool *pool;       /* Null unless it has all the threads to itself. */
    const uint32_t *groups;  /* Indices, as are the next two. */
    const uint32_t *members; /* The mechanism of each player. */
    const uint32_t *touches; /* What was found, for each constraint. */
    size_t group_count;
    uint32_t first_place, first_body;
    contact_batch batch;
} troupe;

/* Lays out the groups of `task` as bodies and constraints, and solves them. In a `rehearsal` no
 * mechanism is changed. Returns false if memory has run out. */
bool troupe_solve(troupe *cast, scene *stage, scene_worker *own, scene_task task, bool rehearsal);

/* Fills in the constraints and their contacts, once the bodies are there. */
void troupe_add_constraints(troupe *cast);

/* Brakes the body of a link that rolls on the ground, and returns the torque [N m]. */
vec3 troupe_resist_rolling(const troupe *cast, const found_touch *found);

/* Turns the solver's answers into each contact's loads and each mechanism's outcome. */
void troupe_conclude(troupe *cast);

/* Each of these takes the index of a mechanism. */
static inline uint32_t troupe_place(const troupe *cast, size_t index) {
    return cast->stage->actors.items[index].place - cast->first_place;
}

static inline uint32_t troupe_first_body(const troupe *cast, size_t index) {
    return cast->stage->actors.items[index].first_body - cast->first_body;
}

static inline contact_group *troupe_group(const troupe *cast, size_t index) {
    return &cast->stage->groups.items[cast->stage->actors.items[index].group];
}

#endif
