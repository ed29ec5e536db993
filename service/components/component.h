/* The one life cycle of components. A component is data in a part's record; its type is a row of
 * the table in component.c and a file here, and is the same in every simulation state.
 *
 *   tick    as an anchor begins, it changes its own state to suit where the vessel is
 *   load    it says what it will use, make and push with throughout the anchor
 *   start   it learns what share of that the vessel can supply
 *   step    in each physics step, it offers what it can do for steering
 *
 * Only active components are asked, except by `start`. Unloading is the same for all: the
 * pools are poured back into the tanks. */
#ifndef SERVICE_COMPONENTS_COMPONENT_H
#define SERVICE_COMPONENTS_COMPONENT_H

#include "physics/control/allocation.h"
#include "physics/memory/array.h"
#include "service/resources/network.h"
#include "service/world/residents.h"

/* [m/s²] By which a specific impulse is stated. */
#define STANDARD_GRAVITY 9.80665

/* One component of a vessel. */
typedef struct fitted {
    const assembly *built;
    const component_record *record;
    uint32_t index, part; /* Among the vessel's components, and its parts. */
} fitted;

/* For the hooks that change a component, and log it. */
typedef struct happening {
    world *live;
    vessel *craft;
    const pose *at;
    double opens_at; /* [m] The highest radius at which a parachute waits to open. */
    double due;      /* When a component wants to be ticked again, or NaN. */
    bool reshaped;   /* Its drag has changed. */
} happening;

/* An anchor's economy and thrust in the making. `load` changes nothing else. */
typedef struct loading {
    const network *pipes;
    double throttle;
    bool may_thrust;
    process_list processes;
    LIST_OF(uint32_t) owners; /* By process: its component. */
    thruster_list thrusters;  /* At full share, one for each process that states a share. */
    double jet_thrust;        /* [N] */
    bool swivels;             /* An engine with a gimbal is to run. */
    arena *memory;
} loading;

/* An actuator's place and price. */
typedef struct lever {
    uint32_t part;
    rate_list inputs;
    double draw;   /* Times each input's rate is what it uses a second, at a setting of 1. */
    double swing;  /* Of the first of a gimbal's two: the sine of its greatest angle. */
    size_t effort; /* And the effort that it swings. */
} lever;

/* What one part is pushed with, in design axes about the vessel's centre of mass. */
typedef struct effort {
    uint32_t part;
    wrench load;
} effort;

/* Actuators of one rank: those of a later rank make up only what the earlier ones cannot give. */
typedef struct bank {
    ARRAY_OF(actuator) actuators;
    ARRAY_OF(lever) levers;
} bank;

typedef enum bank_rank { BANK_GIMBALS, BANK_WHEELS, BANK_JETS, BANK_COUNT } bank_rank;

typedef ARRAY_OF(effort) effort_list;

/* One vessel's physics step. Vectors are in its main island's design axes. */
typedef struct stepping {
    const network *pipes;
    const double *available; /* By pool. */
    double duration, pressure;
    vec3 centre; /* Of mass. */
    bool steered;
    const thruster_record *thruster; /* The component's own, if it has one. */
    bank *banks;
    effort_list *efforts;
} stepping;

/* Any hook may be null. */
typedef struct component_type {
    status (*tick)(happening *now, fitted self, error *err);
    status (*load)(loading *anchor, fitted self, error *err);
    status (*start)(happening *now, fitted self, double share,
                    error *err);               /* NaN: not asked for. */
    bool (*step)(stepping *step, fitted self); /* False if memory has run out. */
    bool works;    /* While it is active, a new anchor needs the vessel's parts. */
    bool releases; /* Its stage has it cut its edge. Any other is switched on by its stage. */
    bool turns;    /* It can turn the vessel with no engine running. */
} component_type;

extern const component_type ENGINE_TYPE, RCS_TYPE, REACTION_WHEEL_TYPE, CONTROL_TYPE,
    CONVERTER_TYPE, SOLAR_PANEL_TYPE, DECOUPLER_TYPE, DOCKING_PORT_TYPE, PARACHUTE_TYPE;

const component_type *component_type_of(const component_record *component);
fitted component_at(const assembly *built, size_t index);

/* Each returns whether that is true of any active component of the vessel. */
bool components_work(const assembly *built);
bool components_can_turn(const assembly *built);

/* For `load`: starts a process for the component, and then adds to its flows. */
status loading_add_process(loading *anchor, fitted self, process_record process, error *err);
status loading_add_flow(loading *anchor, fitted self, const char *resource, double rate,
                        bool dumped, error *err);

/* For `step`: offers an actuator, weakened to what its inputs allow. */
bool stepping_offer(stepping *step, bank_rank rank, actuator offered, lever price);

/* Returns by what to multiply a thruster's propellant shares, for units a second at full thrust. */
double component_full_draw(const network *pipes, fitted self);

/* control.c: returns the control frame in the main island's design axes, and gives its island. */
quat control_frame(const assembly *built, size_t *island);

/* engine.c: returns the sum of the active engines' thrust [N], in the same axes. */
vec3 engines_full_thrust(const assembly *built);

/* engine.c: returns whether it is active, and is burning or can be lit. */
bool engine_is_ready(const component_record *component);

/* engine.c: lights it, which takes an ignition unless it is lit, or puts it out. */
void engine_set_lit(component_record *engine, bool lit);

/* decoupler.c: returns what the active decouplers that name an edge give each side [N s]. */
double decouplers_impulse(const assembly *built, const char *edge);

#endif
