/* Bullet's discrete world, in single precision, with its default settings but for sleep. */
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <deque>
#include <new>

extern "C" {
#include "tools/bench/rigid/engine.h"
}

namespace {

constexpr int GROUND = -1;
constexpr vec3 GROUND_SIZE = {400, 400, 10}; /* m. A plane would give one contact point a step. */

btVector3 to_bullet(vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

vec3 from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

/* A body's user index is its craft. */
struct craft_filter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return static_cast<btCollisionObject *>(a->m_clientObject)->getUserIndex() !=
               static_cast<btCollisionObject *>(b->m_clientObject)->getUserIndex();
    }
};

class bullet_world {
  public:
    explicit bullet_world(const engine_setup &setup) : plan(*setup.plan) {
        world.getPairCache()->setOverlapFilterCallback(&filter);
        world.setGravity(to_bullet({0, 0, plan.grounded ? -STANDARD_GRAVITY : 0}));
        for (size_t i = 0; i < plan.crafts.count; i++) {
            add_craft(int(i), setup.start);
        }
        if (plan.grounded) {
            add_body(GROUND, {{}, GROUND_SIZE, 0, 0},
                     {{0, 0, -GROUND_SIZE.z / 2}, {0, 0, 0, 1}, {}, {}});
        }
    }

    void step() {
        for (size_t i = 0; i < plan.crafts.count; i++) {
            const craft &design = plan.crafts.items[i];
            btRigidBody &body = bodies[design.first_box + design.thruster];
            body.applyCentralForce(body.getWorldTransform().getBasis() * to_bullet(design.thrust));
        }
        world.stepSimulation(btScalar(STEP_DURATION), 0);
    }

    void read(rigid_motion *boxes) const {
        for (size_t i = 0; i < plan.boxes.count; i++) {
            const btRigidBody &body = bodies[i];
            const btQuaternion q = body.getOrientation();
            boxes[i] = {from_bullet(body.getCenterOfMassPosition()),
                        quat_normalise({q.x(), q.y(), q.z(), q.w()}),
                        from_bullet(body.getLinearVelocity()),
                        from_bullet(body.getAngularVelocity())};
        }
    }

  private:
    void add_body(int owner, const box &part, const rigid_motion &at) {
        btBoxShape &shape = shapes.emplace_back(to_bullet(part.size) / 2);
        btVector3 moments;
        shape.calculateLocalInertia(btScalar(part.mass), moments);
        btRigidBody::btRigidBodyConstructionInfo def(btScalar(part.mass), nullptr, &shape, moments);
        const quat q = at.rotation;
        def.m_startWorldTransform =
            btTransform(btQuaternion(btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)),
                        to_bullet(at.position));
        def.m_friction = btScalar(std::sqrt(FRICTION)); /* It multiplies those of a pair. */
        btRigidBody &body = bodies.emplace_back(def);
        body.setLinearVelocity(to_bullet(at.velocity));
        body.setAngularVelocity(to_bullet(at.angular_velocity));
        body.setUserIndex(owner);
        if (owner != GROUND) {
            body.setActivationState(DISABLE_DEACTIVATION);
        }
        world.addRigidBody(&body);
    }

    btTransform frame_of(const weld &held, size_t index) const {
        const vec3 arm = vec3_subtract(held.anchor, plan.boxes.items[index].centre);
        return btTransform(btQuaternion::getIdentity(), to_bullet(arm));
    }

    void add_craft(int index, const rigid_motion *start) {
        const craft &design = plan.crafts.items[index];
        for (size_t i = design.first_box; i < design.first_box + design.box_count; i++) {
            add_body(index, plan.boxes.items[i], start[i]);
        }
        for (size_t i = 0; i < design.weld_count; i++) {
            const weld &held = plan.welds.items[design.first_weld + i];
            const size_t a = design.first_box + held.boxes.first;
            const size_t b = design.first_box + held.boxes.second;
            world.addConstraint(
                &welds.emplace_back(bodies[a], bodies[b], frame_of(held, a), frame_of(held, b)));
        }
    }

    /* The world comes last, so that it goes first. A deque never moves what it holds. */
    const layout &plan;
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> bodies;
    std::deque<btFixedConstraint> welds;
    craft_filter filter;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

void *create(const engine_setup *setup) {
    try {
        return new bullet_world(*setup);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

bool step(void *world) {
    static_cast<bullet_world *>(world)->step();
    return true;
}

void read_boxes(const void *world, rigid_motion *boxes) {
    static_cast<const bullet_world *>(world)->read(boxes);
}

void destroy(void *world) {
    delete static_cast<bullet_world *>(world);
}

} // namespace

const engine ENGINE_BULLET = {create, step, read_boxes, destroy};
