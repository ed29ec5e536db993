/* `attitude` sets where the vessel's control frame is to point, or lets it go. */
#include "service/commands/order.h"
#include "service/world/helm.h"
#include "service/world/restart.h"

static const struct {
    effect_frame frame;
    vec3 direction;
} HOLDS[] = {
    [HOLD_PROGRADE] = {EFFECT_ORBITAL, {1, 0, 0}},
    [HOLD_RETROGRADE] = {EFFECT_ORBITAL, {-1, 0, 0}},
    [HOLD_NORMAL] = {EFFECT_ORBITAL, {0, 1, 0}},
    [HOLD_ANTINORMAL] = {EFFECT_ORBITAL, {0, -1, 0}},
    [HOLD_RADIAL_OUT] = {EFFECT_ORBITAL, {0, 0, 1}},
    [HOLD_RADIAL_IN] = {EFFECT_ORBITAL, {0, 0, -1}},
    [HOLD_UP] = {EFFECT_SURFACE, {0, 0, 1}},
};

/* A direction may be of any length that a number can have, and its square may not. */
static vec3 unit_of(vec3 direction) {
    double longest = fmax(fabs(direction.x), fmax(fabs(direction.y), fabs(direction.z)));
    return vec3_unit((vec3){direction.x / longest, direction.y / longest, direction.z / longest});
}

/* `axes` is the control frame now, in which a local aim is given. */
static aim_record aim_of(const command_record *command, quat axes) {
    aim_record aim = NO_AIM;
    bool local = command->frame == EFFECT_LOCAL;
    quat from = local ? axes : QUAT_IDENTITY;
    aim.frame = local ? EFFECT_INERTIAL : command->frame;
    if (command->hold == HOLD_CURRENT) {
        aim.rotation = quat_tidy(axes);
    } else if (!isnan(command->rotation.w)) {
        aim.rotation = quat_tidy(quat_multiply(from, command->rotation));
    } else if (!isnan(command->direction.x)) {
        aim.direction = vec3_tidy(quat_rotate(from, unit_of(command->direction)));
    } else if (command->hold != HOLD_OFF) {
        aim.frame = HOLDS[command->hold].frame;
        aim.direction = HOLDS[command->hold].direction;
    }
    return aim;
}

status order_attitude(const order *given, error *err) {
    helm_record *helm = NULL;
    pose at = present_pose(given->live, given->craft);
    TRY(helm_edit(given->live, given->craft, &helm, err));
    helm->hold = aim_of(given->command, helm_heading(given->craft, &at, (vec3){0, 0, 0}).axes);
    return restart_vessel(given->live, given->craft, NULL, RESTART_DISTURBED, err);
}
