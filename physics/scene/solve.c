/* Shares the step's work among threads. Tasks touch nothing in common: runs of lone links and packs
 * of linkages that touch nothing, groups that converge, and troupes that take substeps. A troupe
 * that is shared by colour has the whole pool to itself, after the rest. */
#include "physics/scene/troupe.h"

enum {
    FLIERS_A_TASK = 256,
    CONSTRAINTS_A_TROUPE = 64, /* Enough to fill the lanes, and few enough for the nearest cache. */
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
    for (uint32_t i = 0; stage->link_count > stage->def.count && i < stage->def.count; i++) {
        const actor *role = &stage->actors.items[i];
        if (!role->flexes || role->group != NO_INDEX) {
            continue;
        }
        uint64_t rank = UINT32_MAX - (role->shares ? role->link_count : 0), key = rank << 32 | i;
        size_t count = stage->free_order.count;
        sorted = sorted && (count == 0 || stage->free_order.items[count - 1] < key);
        if (!ARRAY_ADD(stage->free_order, key)) {
            return false;
        }
    }
    if (!sorted) {
        qsort(stage->free_order.items, stage->free_order.count, sizeof(uint64_t), compare_keys);
    }
    return true;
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
        bool shares = stage->free_order.items[i] >> 32 != UINT32_MAX;
        if (!add_to_task(stage, TASK_JOINTS, i, shares && i % JOINT_MOST_LANES != 0)) {
            return false;
        }
    }
    return true;
}

static bool is_shared(solver_mode mode, const contact_group *group) {
    return mode == SOLVER_ONE_PARALLEL || mode == SOLVER_MANY_PARALLEL ||
           (mode == SOLVER_AUTO && group->touch_count >= LEAST_SHARED_CONSTRAINTS);
}

static bool plan_groups(scene *stage) {
    solver_mode mode = stage->def.mode;
    bool as_one = mode == SOLVER_ONE_SERIAL || mode == SOLVER_ONE_PARALLEL;
    size_t taken = 0;
    group_method method = METHOD_SUBSTEP;
    for (size_t i = 0; i < stage->group_order.count; i++) {
        const contact_group *group = &stage->groups.items[stage->group_order.items[i]];
        bool alone = group->method == METHOD_CONVERGE;
        task_kind kind = !alone && is_shared(mode, group) ? TASK_SHARED_GROUPS : TASK_GROUPS;
        bool room = !alone && group->method == method && (as_one || taken < CONSTRAINTS_A_TROUPE);
        taken = (room ? taken : 0) + group->touch_count;
        method = group->method;
        if (!add_to_task(stage, kind, i, room)) {
            return false;
        }
    }
    return true;
}

static bool plan_fliers(scene *stage) {
    for (size_t first = 0; first < stage->def.count; first += FLIERS_A_TASK) {
        size_t left = stage->def.count - first;
        scene_task task = {TASK_FLY, first, left < FLIERS_A_TASK ? left : FLIERS_A_TASK};
        if (!ARRAY_ADD(stage->tasks, task)) {
            return false;
        }
    }
    return true;
}

static void fly(const scene *stage, scene_task task) {
    for (size_t i = task.first; i < task.first + task.count; i++) {
        const actor *role = &stage->actors.items[i];
        if (role->group == NO_INDEX && !role->flexes) {
            stage_conclude_free(stage, i, !can_fly(&stage->def.mechanisms[i]));
        }
    }
}

static bool step_linkages(const scene *stage, scene_task task, scene_worker *own) {
    const uint64_t *keys = &stage->free_order.items[task.first];
    joint_job jobs[JOINT_MOST_LANES];
    for (size_t i = 0; i < task.count; i++) {
        jobs[i] = stage_job(stage, (uint32_t)keys[i]);
    }
    if (!joints_step(stage->def.simd, jobs, task.count, stage->def.duration, &own->joints)) {
        return false;
    }
    for (size_t i = 0; i < task.count; i++) {
        stage_conclude_free(stage, (uint32_t)keys[i], jobs[i].failed);
    }
    return true;
}

static bool run_task(scene *stage, scene_task task, scene_worker *own) {
    if (task.kind == TASK_FLY) {
        fly(stage, task);
        return true;
    }
    if (task.kind == TASK_JOINTS) {
        return step_linkages(stage, task, own);
    }
    troupe cast;
    if (!troupe_solve(&cast, stage, own, task, false)) {
        return false;
    }
    troupe_conclude(&cast);
    return true;
}

static void run_unshared(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    scene_worker *own = &stage->workers.items[worker];
    for (size_t i = first; i < end; i++) {
        scene_task task = stage->tasks.items[i];
        own->exhausted =
            (task.kind != TASK_SHARED_GROUPS && !run_task(stage, task, own)) || own->exhausted;
    }
}

bool stage_solve(scene *stage) {
    stage->tasks.count = 0;
    if (!order_free_linkages(stage) || !plan_linkages(stage) || !plan_groups(stage) ||
        !plan_fliers(stage)) {
        return false;
    }
    bool threaded = stage->link_count + stage->def.count >= LEAST_THREADED_BODIES ||
                    stage->def.mode != SOLVER_AUTO;
    parallel_for(threaded ? stage->def.pool : NULL, stage->tasks.count, 1, run_unshared, stage);
    for (size_t i = 0; i < stage->tasks.count; i++) {
        scene_task task = stage->tasks.items[i];
        if (task.kind == TASK_SHARED_GROUPS && !run_task(stage, task, stage->workers.items)) {
            return false;
        }
    }
    return !stage_is_exhausted(stage);
}
