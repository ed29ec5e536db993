/* Matches this step's touches with the contacts of the step before. */
#include "physics/collision/geometry.h"
#include "physics/scene/stage.h"

static int compare_with_memory(const void *key, const void *memory) {
    return contact_key_compare(key, &((const contact_memory *)memory)->key);
}

/* Touches mostly come in the order in which they were remembered. */
static const contact_memory *look_up(const scene_def *def, const contact_key *key, size_t *hint) {
    if (def->remembered_count == 0) {
        return NULL;
    }
    const contact_memory *old = &def->remembered[*hint];
    if (*hint == def->remembered_count || contact_key_compare(key, &old->key) != 0) {
        old =
            bsearch(key, def->remembered, def->remembered_count, sizeof *old, compare_with_memory);
    }
    *hint = old ? (size_t)(old - def->remembered) + 1 : *hint;
    return old;
}

/* An overlap within the margin is that of things at rest on each other, and is pushed out. */
static bool is_ignored(const scene *stage, const found_touch *found) {
    const uint32_t *ends = found->key.mechanisms;
    if (ends[1] == CONTACT_GROUND) {
        return false;
    }
    bool fresh = stage->def.mechanisms[ends[0]].fresh || stage->def.mechanisms[ends[1]].fresh;
    return (fresh && found->shape->depth > TOUCH_MARGIN) ||
           (found->before && found->before->ignored && found->shape->depth > 0);
}

/* The sweep has the whole step's gain of speed from the start. Parts really gain only what the work
 * done over their gap gives, so one that stands on the ground meets it at no speed. */
double stage_impact_speed(const scene *stage, const touch *shape, vec3 acceleration) {
    double pull = -vec3_dot(acceleration, shape->normal);
    if (pull == 0 || shape->speed == 0) {
        return shape->speed;
    }
    double run_up = INFINITY, start = shape->speed - pull * stage->def.duration;
    for (const touch_point *point = shape->points; point < shape->points + shape->count; point++) {
        run_up = point->closing == shape->speed ? lesser(point->separation, run_up) : run_up;
    }
    return sqrt(greater(start * start + 2 * pull * greater(run_up, 0), 0));
}

void stage_recall(const scene *stage, found_touch *found, size_t *hint) {
    const uint32_t *ends = found->key.mechanisms;
    found->before = look_up(&stage->def, &found->key, hint);
    found->ignored = is_ignored(stage, found);
    if (found->ignored) {
        return;
    }
    bool paired = ends[1] != CONTACT_GROUND;
    vec3 acceleration = stage->def.mechanisms[ends[0]].acceleration;
    if (paired) {
        acceleration = vec3_subtract(acceleration, stage->def.mechanisms[ends[1]].acceleration);
    }
    found->was_met = found->before && found->before->met;
    found->speed = stage_impact_speed(stage, found->shape, acceleration);
    found->violent = found->speed * stage->def.duration > TOUCH_MARGIN &&
                     (stage_is_too_far(stage, ends[0], found->speed) ||
                      (paired && stage_is_too_far(stage, ends[1], found->speed)));
}
