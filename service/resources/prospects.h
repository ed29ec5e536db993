/* What an economy could yet do, whatever it does now. */
#ifndef SERVICE_RESOURCES_PROSPECTS_H
#define SERVICE_RESOURCES_PROSPECTS_H

#include "schema/records/economy.h"

/* Tells whether any process that states a share, as an engine does, could be supplied: from what is
 * aboard, from sunlight, and from what can be made of those. */
status prospects_of_thrust(const economy_record *economy, bool *hopeful, arena *memory, error *err);

#endif
