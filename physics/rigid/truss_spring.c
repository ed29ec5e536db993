#include "physics/rigid/truss_spring.h"

static vec3 mean_anchor(const truss_tree *tree, const member_use *steps, size_t count) {
    vec3 first = tree->members[steps[0].member].anchor, sum = {0, 0, 0};
    for (size_t i = 1; i < count; i++) {
        sum = vec3_add(sum, vec3_subtract(tree->members[steps[i].member].anchor, first));
    }
    return vec3_add_scaled(first, 1 / (double)count, sum);
}

truss_spring truss_spring_of(const truss_tree *tree, const member_use *steps, size_t count,
                             double length) {
    truss_spring spring = {.centre = mean_anchor(tree, steps, count),
                           .angular = length * length / (double)count,
                           .member_compliance = 1 / (length * length)};
    mat3 compliance = mat3_scale((double)count, mat3_diagonal((vec3){1, 1, 1}));
    for (size_t i = 0; i < count; i++) {
        vec3 arm = vec3_subtract(tree->members[steps[i].member].anchor, spring.centre);
        compliance =
            mat3_add(compliance, mat3_scale(spring.member_compliance, mat3_point_inertia(arm)));
    }
    /* By principal axes, since a straight run is far stiffer along itself than across. */
    principal_inertia principal = inertia_principal(compliance);
    spring.linear = inertia_inverse_tensor(&principal);
    return spring;
}

strain truss_spring_strain(const truss_spring *spring, const truss_tree *tree,
                           const member_use *steps, size_t count, const wrench *loads) {
    strain sum = {0};
    for (size_t i = 0; i < count; i++) {
        const wrench *load = &loads[steps[i].member];
        double sign = steps[i].reversed ? -1 : 1;
        vec3 arm = vec3_subtract(spring->centre, tree->members[steps[i].member].anchor);
        vec3 turn = vec3_scale(sign * spring->member_compliance, load->torque);
        sum.shift = vec3_add(sum.shift, vec3_add_scaled(vec3_cross(turn, arm), sign, load->force));
        sum.turn = vec3_add(sum.turn, turn);
    }
    return sum;
}

block truss_spring_block(const truss_spring *spring, vec3 loaded, vec3 moved, double sign) {
    block stiffness;
    for (int j = 0; j < BLOCK_SIZE; j++) {
        block_vector motion = {0}, column = {0};
        motion.at[j] = 1;
        wrench load = truss_spring_load(spring, truss_spring_strain_of(spring, &motion, moved));
        truss_spring_add(spring, &column, loaded, sign, load);
        for (int i = 0; i < BLOCK_SIZE; i++) {
            stiffness.at[i][j] = column.at[i];
        }
    }
    return stiffness;
}
