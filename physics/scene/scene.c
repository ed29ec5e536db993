#include <string.h>

#include "physics/scene/stage.h"

/* Each follows a blow on through one more body. */
enum { MOST_REHEARSALS = 8 };

scene *scene_create(void) {
    scene *stage = calloc(1, sizeof *stage);
    sweeper *sweeps = stage ? sweeper_create() : NULL;
    if (!sweeps) {
        free(stage);
        return NULL;
    }
    stage->sweeps = sweeps;
    return stage;
}

void scene_destroy(scene *stage) {
    if (!stage) {
        return;
    }
    for (size_t i = 0; i < stage->workers.count; i++) {
        free(stage->workers.items[i].touches.items);
        free(stage->workers.items[i].joints.items);
        contact_scratch_destroy(stage->workers.items[i].contacts);
    }
    void *arrays[] = {stage->actors.items,     stage->boxes.items,       stage->proxies.items,
                      stage->pairs.items,      stage->encounters.items,  stage->found.items,
                      stage->contacts.items,   stage->splashes.items,    stage->immersions.items,
                      stage->water.items,      stage->pushes.items,      stage->sets.items,
                      stage->groups.items,     stage->group_order.items, stage->members.items,
                      stage->bodies.items,     stage->constraints.items, stage->jobs.items,
                      stage->free_order.items, stage->free_jobs.items,   stage->tasks.items,
                      stage->workers.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        free(arrays[i]);
    }
    sweeper_destroy(stage->sweeps);
    free(stage);
}

mat3 stage_inverse_inertia(const mechanism *thing, size_t link) {
    const node_shape *shape = link_shape(thing, link);
    quat rotation = thing->links[link].rotation;
    return thing->turn_locks == 0 || is_jointed(thing)
               ? mat3_rotate(rotation, shape->inverse_inertia)
               : locks_inverse(thing->turn_locks, mat3_rotate(rotation, shape->inertia));
}

joint_job stage_job(const scene *stage, size_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    const actor *role = &stage->actors.items[index];
    return (joint_job){.frame = thing->frame,
                       .links = thing->links,
                       .joints = thing->joints,
                       .pushes = role->wet ? &stage->pushes.items[role->first_push] : thing->pushes,
                       .angular_momentum = thing->angular_momentum,
                       .torque = role->torque};
}

bool stage_is_exhausted(const scene *stage) {
    bool exhausted = false;
    for (size_t i = 0; i < stage->workers.count; i++) {
        exhausted = exhausted || stage->workers.items[i].exhausted;
    }
    return exhausted;
}

static bool hire_workers(scene *stage) {
    while (stage->workers.count < pool_size(stage->def.pool)) {
        contact_scratch *scratch = contact_scratch_create();
        if (!scratch || !ARRAY_ADD(stage->workers, (scene_worker){.contacts = scratch})) {
            contact_scratch_destroy(scratch);
            return false;
        }
    }
    for (size_t i = 0; i < stage->workers.count; i++) {
        stage->workers.items[i].touches.count = 0;
        stage->workers.items[i].exhausted = false;
    }
    return true;
}

static vec3 lone_spin(const mechanism *thing) {
    if (thing->turn_locks != 0) {
        return mat3_apply(stage_inverse_inertia(thing, 0), thing->angular_momentum);
    }
    quat rotation = thing->links->rotation;
    vec3 own = quat_unrotate(rotation, thing->angular_momentum);
    return quat_rotate(rotation, mat3_apply(link_shape(thing, 0)->inverse_inertia, own));
}

static double reach_of(const mechanism *thing, double duration) {
    double reach = 0;
    for (size_t i = 0; i < thing->frame->node_count; i++) {
        const rigid_motion *link = &thing->links[i];
        double own = vec3_length(link->position) + duration * vec3_length(link->velocity) +
                     collider_reach(thing->shapes[i]);
        reach = own > reach ? own : reach;
    }
    return reach;
}

static bool cast_actors(scene *stage) {
    if (!ARRAY_RESIZE(stage->actors, stage->def.count)) {
        return false;
    }
    if (stage->def.count > 0) {
        memset(stage->actors.items, 0, stage->def.count * sizeof *stage->actors.items);
    }
    stage->body_count = 0;
    for (size_t i = 0; i < stage->def.count; i++) {
        const mechanism *thing = &stage->def.mechanisms[i];
        actor *role = &stage->actors.items[i];
        role->first_body = (uint32_t)stage->body_count;
        role->group = NO_INDEX;
        role->acceleration = thing->acceleration;
        role->torque = thing->torque;
        role->reach = thing->shapes ? reach_of(thing, stage->def.duration) : 0;
        role->spin = is_jointed(thing) ? (vec3){0, 0, 0} : lone_spin(thing);
        stage->body_count += thing->frame->node_count + 1;
    }
    return true;
}

static bool prepare_groups(scene *stage) {
    return stage_recall_contacts(stage) && stage_float(stage) && stage_form_groups(stage);
}

/* Goes on until the paths that the blows lead to meet nothing new. */
static bool follow_blows(scene *stage) {
    for (int round = 0; round < MOST_REHEARSALS; round++) {
        size_t known = stage->found.count;
        bool rehearsed = false, swerved = false;
        if (!stage_rehearse(stage, &rehearsed, &swerved) ||
            (swerved && !stage_find_more_touches(stage)) ||
            (rehearsed && !(cast_actors(stage) && prepare_groups(stage)))) {
            return false;
        }
        if (stage->found.count == known) {
            break;
        }
    }
    return true;
}

bool scene_step(scene *stage, const scene_def *def, scene_report *report) {
    stage->def = *def;
    if (!hire_workers(stage) || !cast_actors(stage) || !stage_find_touches(stage) ||
        !prepare_groups(stage) || !follow_blows(stage) || !stage_solve(stage)) {
        return false;
    }
    stage_conclude(stage);
    *report = (scene_report){stage->contacts.items, stage->contacts.count, stage->water.items,
                             stage->water.count};
    return true;
}
