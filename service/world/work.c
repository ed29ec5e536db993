#include "service/world/work.h"

#include "physics/orbit/encounter.h"
#include "service/motion/dynamics.h"
#include "service/motion/replay.h"
#include "service/motion/stepping.h"

/* Of one evaluation of the law of motion. */
static const double WORK_OF_A_BODY = 0.4, WORK_OF_A_HARMONIC = 0.04, WORK_OF_A_TERM = 0.5;
static const double WORK_OF_A_TUMBLE = 18, TIDAL_FACTOR = 3;

enum { EVALUATIONS_A_STEP = 16, EVALUATIONS_A_SUBSTEP = 8 };

/* A milestone's own work covers a search for the spheres of a few moons. */
enum { FEW_MOONS = 10, WORK_OF_A_MOON = 60 };

static double work_of_law(const track *path) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    double gravity = 0;
    if (dynamics->full_gravity) {
        gravity = WORK_OF_A_BODY * (double)path->planets->bodies.count +
                  WORK_OF_A_TERM * (double)dynamics->gravity_models.count;
        for (const body *above = path->body; above; above = above->parent) {
            gravity +=
                above->harmonics
                    ? WORK_OF_A_HARMONIC * (double)harmonic_field_length(above->harmonics->extent)
                    : 0;
        }
    }
    double terms = (double)(dynamics->pushes.count + dynamics->air_models.count +
                            dynamics->drive.thrusters.count);
    return 2 + gravity * (dynamics->tidal_torque ? TIDAL_FACTOR : 1) + WORK_OF_A_TERM * terms;
}

int64_t work_of_replay(const track *path) {
    if (!path->replay || !path->replay->begun || path->flight) {
        return 0;
    }
    const dynamics_record *dynamics = path->anchor->dynamics;
    bool tumbles =
        dynamics_has_local_push(dynamics) && !dynamics_turns(dynamics) && !path->anchor->pointing;
    double each = work_of_law(path) + (tumbles ? WORK_OF_A_TUMBLE : 0);
    return (int64_t)(each * EVALUATIONS_A_STEP * (double)path->replay->solver.steps);
}

int64_t work_of_conic_search(const track *path) {
    const surroundings *around = &path->body->around;
    int64_t within_reach = 0;
    for (size_t i = 0; around->moon_count > FEW_MOONS && i < around->moon_count; i++) {
        within_reach += encounter_is_within_reach(&path->orbit, &around->moons[i]);
    }
    return within_reach > FEW_MOONS ? WORK_OF_A_MOON * (within_reach - FEW_MOONS) : 0;
}

int64_t work_of_physics_step(const track *path, double step) {
    int64_t placing = body_depth_work(path->body);
    if (!path->anchor->dynamics) {
        return placing + WORK_OF_A_STEP;
    }
    return placing +
           (int64_t)(work_of_law(path) * EVALUATIONS_A_SUBSTEP * stepping_substeps(path, step));
}

int64_t work_of_rig(const vessel_detail *detail, size_t contact_count) {
    const rig *machinery = detail->machinery;
    size_t links = machinery->island_count > 1 ? linkage_cost(machinery->frame) : 0;
    return (int64_t)(detail->built.joined.part_count / PARTS_A_UNIT_OF_WORK +
                     links * WORK_OF_A_LINK * (1 + contact_count) +
                     contact_count * WORK_OF_A_CONTACT);
}
