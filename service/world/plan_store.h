/* The memory of a resident vessel's flight plan. It lies apart from the rest of the record, which
 * is copied at every change, so that a command costs the same however many wait behind it. */
#ifndef SERVICE_WORLD_PLAN_STORE_H
#define SERVICE_WORLD_PLAN_STORE_H

#include "schema/records/command.h"

/* All zeros holds an empty plan. */
typedef struct plan_store {
    arena memory;
    size_t room; /* For commands after the plan's last. */
} plan_store;

/* Points `plan` at a copy of itself in the store, in place of all that the store held. */
status plan_store_take(plan_store *held, command_list *plan, error *err);

/* Copies `command` into `plan`, after any others for the same time. */
status plan_store_insert(plan_store *held, command_list *plan, command_record command, error *err);
void plan_store_remove(plan_store *held, command_list *plan, size_t index);

#endif
