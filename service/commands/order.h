/* A command as its handler gets it, and what the handlers share. */
#ifndef SERVICE_COMMANDS_ORDER_H
#define SERVICE_COMMANDS_ORDER_H

#include "schema/records/command.h"
#include "service/world/separation.h"

typedef struct order {
    world *live;
    const command_record *command;
    const char *id; /* That it was sent to. */
    vessel *craft;  /* That one, or its carrier. It is no wreck, and has parts and a detail. */
    arena *memory;
} order;

/* Finds the vessel, brings its tanks up to now, and runs the command's handler. */
status order_carry_out(order *given, error *err);

status order_decouple(const order *given, error *err);
status order_dock(const order *given, error *err);
status order_undock(const order *given, error *err);
status order_swap_part(const order *given, error *err);
status order_set(const order *given, error *err);
status order_pin(const order *given, error *err);
status order_unpin(const order *given, error *err);
status order_stage(const order *given, error *err);
status order_throttle(const order *given, error *err);
status order_attitude(const order *given, error *err);
status order_burn(const order *given, error *err);
status order_transfer(const order *given, error *err);

/* Sets the throttle, and ends any burn. It does not read the command. */
status order_set_throttle(const order *given, double throttle, error *err);

/* Refuses a vessel that has no parts, and otherwise loads its detail. */
status order_require_parts(world *live, vessel *craft, error *err);

/* Refuses a vessel whose motion is not the save's to change. */
status order_require_forces(const vessel *craft, error *err);

/* Each gives an index into the vessel's detail, or refuses and names the nearest id. */
status order_find_part(const vessel *craft, const char *id, uint32_t *index, error *err);
status order_find_edge(const vessel *craft, const char *id, uint32_t *index, error *err);

/* Gives one of a part's tanks, or refuses. */
status order_find_tank(const assembly *built, uint32_t part, const char *resource,
                       stock_record **stock, error *err);

/* Returns whether moving its parts to keep its centre of mass would push them into something. */
bool order_is_held(const vessel *craft);

/* Refuses an `impulse` [N s] to each side of `edge` that could pass the limits on speed and spin.
 */
status order_check_release(const order *given, uint32_t edge, double impulse, error *err);

/* Lets go of `edge`, with an impulse that is first checked. */
status order_release(const order *given, uint32_t edge, double impulse, error *err);

#endif
