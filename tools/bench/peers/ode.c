/* The Open Dynamics Engine, with its default settings and either of its steppers. A craft of
 * several boxes gets a space of its own, so that the broad phase sees it as one thing, as ours
 * does. ODE aborts if memory runs out. */
#include <ode/ode.h>

#include "tools/bench/rigid/engine.h"

enum { MOST_CONTACT_POINTS = 4 };

typedef struct ode_world {
    const layout *plan;
    dWorldID world;
    dSpaceID space;
    dGeomID ground; /* Or null. It is in no space, where its endless bounds would do harm. */
    dJointGroupID contacts;
    dBodyID bodies[]; /* By box. */
} ode_world;

static dBodyID add_body(ode_world *ode, dSpaceID space, const box *part, const rigid_motion *at) {
    dBodyID body = dBodyCreate(ode->world);
    dMass mass;
    dMassSetBoxTotal(&mass, part->mass, part->size.x, part->size.y, part->size.z);
    dBodySetMass(body, &mass);
    dBodySetPosition(body, at->position.x, at->position.y, at->position.z);
    dBodySetQuaternion(
        body, (dQuaternion){at->rotation.w, at->rotation.x, at->rotation.y, at->rotation.z});
    dBodySetLinearVel(body, at->velocity.x, at->velocity.y, at->velocity.z);
    dBodySetAngularVel(body, at->angular_velocity.x, at->angular_velocity.y,
                       at->angular_velocity.z);
    dGeomSetBody(dCreateBox(space, part->size.x, part->size.y, part->size.z), body);
    return body;
}

static void add_craft(ode_world *ode, const craft *design, const rigid_motion *start) {
    dSpaceID space = design->box_count > 1 ? dSimpleSpaceCreate(ode->space) : ode->space;
    for (uint32_t i = design->first_box; i < design->first_box + design->box_count; i++) {
        ode->bodies[i] = add_body(ode, space, &ode->plan->boxes.items[i], &start[i]);
    }
    for (uint32_t i = 0; i < design->weld_count; i++) {
        node_pair ends = ode->plan->welds.items[design->first_weld + i].boxes;
        dJointID joint = dJointCreateFixed(ode->world, NULL);
        dJointAttach(joint, ode->bodies[design->first_box + ends.first],
                     ode->bodies[design->first_box + ends.second]);
        dJointSetFixed(joint);
    }
}

static void *create(const engine_setup *setup) {
    const layout *plan = setup->plan;
    ode_world *ode = calloc(1, sizeof *ode + plan->boxes.count * sizeof(dBodyID));
    if (!ode || !dInitODE2(0)) {
        free(ode);
        return NULL;
    }
    dRandSetSeed(0); /* QuickStep shuffles its rows. */
    ode->plan = plan;
    ode->world = dWorldCreate();
    ode->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XYZ);
    ode->contacts = dJointGroupCreate(0);
    if (plan->grounded) {
        dWorldSetGravity(ode->world, 0, 0, -STANDARD_GRAVITY);
        ode->ground = dCreatePlane(NULL, 0, 0, 1, 0);
    }
    for (size_t i = 0; i < plan->crafts.count; i++) {
        add_craft(ode, &plan->crafts.items[i], setup->start);
    }
    return ode;
}

static void collide(void *context, dGeomID a, dGeomID b) {
    ode_world *ode = context;
    if (dGeomIsSpace(a) || dGeomIsSpace(b)) {
        dSpaceCollide2(a, b, ode, collide);
        return;
    }
    dContactGeom points[MOST_CONTACT_POINTS];
    int count = dCollide(a, b, MOST_CONTACT_POINTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        const dContact touch = {.surface = {.mode = dContactApprox1, .mu = FRICTION},
                                .geom = points[i]};
        dJointAttach(dJointCreateContact(ode->world, ode->contacts, &touch), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static dWorldID prepare_step(ode_world *ode) {
    for (size_t i = 0; i < ode->plan->crafts.count; i++) {
        const craft *design = &ode->plan->crafts.items[i];
        dBodyAddRelForce(ode->bodies[design->first_box + design->thruster], design->thrust.x,
                         design->thrust.y, design->thrust.z);
    }
    dJointGroupEmpty(ode->contacts);
    dSpaceCollide(ode->space, ode, collide);
    if (ode->ground) {
        dSpaceCollide2((dGeomID)ode->space, ode->ground, ode, collide);
    }
    return ode->world;
}

static bool step_quickly(void *context) {
    return dWorldQuickStep(prepare_step(context), STEP_DURATION) != 0;
}

static bool step_directly(void *context) {
    return dWorldStep(prepare_step(context), STEP_DURATION) != 0;
}

static vec3 vec3_of(const dReal *v) {
    return (vec3){v[0], v[1], v[2]};
}

static void read_boxes(const void *context, rigid_motion *boxes) {
    const ode_world *ode = context;
    for (size_t i = 0; i < ode->plan->boxes.count; i++) {
        dBodyID body = ode->bodies[i];
        const dReal *q = dBodyGetQuaternion(body);
        boxes[i] = (rigid_motion){vec3_of(dBodyGetPosition(body)),
                                  {q[1], q[2], q[3], q[0]},
                                  vec3_of(dBodyGetLinearVel(body)),
                                  vec3_of(dBodyGetAngularVel(body))};
    }
}

static void destroy(void *context) {
    ode_world *ode = context;
    if (ode->ground) {
        dGeomDestroy(ode->ground);
    }
    dJointGroupDestroy(ode->contacts);
    dSpaceDestroy(ode->space);
    dWorldDestroy(ode->world);
    dCloseODE();
    free(ode);
}

const engine ENGINE_ODE_QUICK = {create, step_quickly, read_boxes, destroy};
const engine ENGINE_ODE_DIRECT = {create, step_directly, read_boxes, destroy};
