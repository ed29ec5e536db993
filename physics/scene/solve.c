/* Shares the step's work among threads. Tasks touch nothing in common: packs of linkages that touch
 * nothing, groups that converge, and batches of groups that take substeps. A batch that is shared
 * by colour has the whole pool to itself, after the rest. */
#include "physics/scene/stage.h"

enum {
    CONSTRAINTS_A_BATCH = 128, /* Small groups are put together up to this, to fill the lanes. */
    LEAST_SHARED_CONSTRAINTS = 512, /* In `auto`, a smaller group is not worth sharing by colour. */
    LEAST_THREADED_BODIES = 128     /* A smaller scene is not worth waking a thread. */
};

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Those that can share a pack come first, largest first, so that packs are even. */
static bool order_free_linkages(scene *stage) {
    bool sorted = true;
    stage->free_order.count = 0;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        const mechanism *thing = &stage->def.mechanisms[i];
        if (!is_jointed(thing) || thing->guided || stage->actors.items[i].group != NO_INDEX ||
            !can_fly(thing)) {
            continue;
        }
        joint_job job = stage_job(stage, i);
        uint64_t rank =
            UINT32_MAX -
            (joints_can_share(&job, stage->def.duration) ? thing->frame->node_count : 0);
        uint64_t key = rank << 32 | i;
        size_t count = stage->free_order.count;
        sorted = sorted && (count == 0 || stage->free_order.items[count - 1] < key);
        if (!ARRAY_ADD(stage->free_order, key)) {
            return false;
        }
    }
    if (!sorted) {
        qsort(stage->free_order.items, stage->free_order.count, sizeof(uint64_t), compare_keys);
    }
    return ARRAY_RESIZE(stage->free_jobs, stage->free_order.count);
}

/* Adds one item to the last task if that has `room`, or else starts another. */
static bool add_to_task(scene *stage, task_kind kind, size_t item, bool room) {
    size_t count = stage->tasks.count;
    if (room && count > 0 && stage->tasks.items[count - 1].kind == kind) {
        stage->tasks.items[count - 1].count++;
        return true;
    }
    return ARRAY_ADD(stage->tasks, (scene_task){kind, item, 1});
}

static bool plan_linkages(scene *stage) {
    for (size_t i = 0; i < stage->free_order.count; i++) {
        uint64_t key = stage->free_order.items[i];
        bool shares = key >> 32 != UINT32_MAX;
        stage->free_jobs.items[i] = stage_job(stage, (uint32_t)key);
        if (!add_to_task(stage, TASK_JOINTS, i, shares && i % JOINT_MOST_LANES != 0)) {
            return false;
        }
    }
    return true;
}

static bool is_shared(solver_mode mode, const contact_group *group) {
    return mode == SOLVER_ONE_PARALLEL || mode == SOLVER_MANY_PARALLEL ||
           (mode == SOLVER_AUTO && group->constraint_count >= LEAST_SHARED_CONSTRAINTS);
}

static bool plan_groups(scene *stage) {
    solver_mode mode = stage->def.mode;
    bool as_one = mode == SOLVER_ONE_SERIAL || mode == SOLVER_ONE_PARALLEL;
    size_t batched = 0;
    for (size_t i = 0; i < stage->group_order.count; i++) {
        const contact_group *group = &stage->groups.items[stage->group_order.items[i]];
        task_kind kind = is_shared(mode, group) ? TASK_SUBSTEP_SHARED : TASK_SUBSTEP;
        bool room = !group->converges && (as_one || batched < CONSTRAINTS_A_BATCH);
        batched = (room ? batched : 0) + group->constraint_count;
        if (!add_to_task(stage, group->converges ? TASK_CONVERGE : kind, i, room)) {
            return false;
        }
    }
    return true;
}

contact_batch stage_batch(const scene *stage, size_t first, size_t count) {
    const contact_group *head = &stage->groups.items[stage->group_order.items[first]];
    const contact_group *last = &stage->groups.items[stage->group_order.items[first + count - 1]];
    size_t constraint_count =
        last->first_constraint + last->constraint_count - head->first_constraint;
    return (contact_batch){
        .bodies = stage->bodies.items,
        .members = &stage->members.items[head->first_member],
        .member_count = last->first_member + last->member_count - head->first_member,
        .constraints =
            constraint_count > 0 ? &stage->constraints.items[head->first_constraint] : NULL,
        .constraint_count = constraint_count,
        .duration = stage->def.duration};
}

static bool run_task(scene *stage, scene_task task, scene_worker *own) {
    const scene_def *def = &stage->def;
    if (task.kind == TASK_JOINTS) {
        return joints_step(def->simd, &stage->free_jobs.items[task.first], task.count,
                           def->duration, &own->joints);
    }
    contact_batch batch = stage_batch(stage, task.first, task.count);
    if (task.kind == TASK_CONVERGE) {
        return contacts_converge(&batch, own->contacts,
                                 &stage->groups.items[stage->group_order.items[task.first]].failed);
    }
    return contacts_substep(&batch, def->simd, task.kind == TASK_SUBSTEP ? NULL : def->pool,
                            own->contacts);
}

static void run_unshared(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    scene_worker *own = &stage->workers.items[worker];
    for (size_t i = first; i < end; i++) {
        scene_task task = stage->tasks.items[i];
        own->exhausted =
            (task.kind != TASK_SUBSTEP_SHARED && !run_task(stage, task, own)) || own->exhausted;
    }
}

bool stage_solve(scene *stage) {
    stage->tasks.count = 0;
    if (!order_free_linkages(stage) || !plan_linkages(stage) || !plan_groups(stage)) {
        return false;
    }
    bool threaded = stage->body_count >= LEAST_THREADED_BODIES || stage->def.mode != SOLVER_AUTO;
    parallel_for(threaded ? stage->def.pool : NULL, stage->tasks.count, 1, run_unshared, stage);
    for (size_t i = 0; i < stage->tasks.count; i++) {
        scene_task task = stage->tasks.items[i];
        if (task.kind == TASK_SUBSTEP_SHARED && !run_task(stage, task, stage->workers.items)) {
            return false;
        }
    }
    return !stage_is_exhausted(stage);
}
