/* Setting a damaged vessel aside, so that the others carry on.
 *
 * A damaged stub shows as it is read, and the store gives a stand-in. Damaged parts or history show
 * only in the middle of some work, which fails; damage_triage then looks at that vessel alone, and
 * the work is done again without it. A writer's next commit logs what was found, and makes it
 * lasting. A reader forgets it. */
#ifndef SERVICE_WORLD_DAMAGE_H
#define SERVICE_WORLD_DAMAGE_H

#include "schema/records/vessel.h"
#include "service/world/world.h"

/* Refuses an anchor for which its vessel would be set aside. */
status damage_check_anchor(const world *live, const anchor_record *anchor, error *err);

/* Has the store give stand-ins for the rest of the transaction. */
void damage_expect(world *live);

/* After a failed transaction, returns whether the cause was a damaged vessel that will now be
 * passed over. The transaction is then abandoned, and should be begun again. */
bool damage_triage(world *live);

/* Sets aside what has been found, inside the transaction. */
status damage_record_found(world *live, error *err);

/* Forgets what has been found, once the transaction has ended for good. */
void damage_forget(world *live);

/* Refuses a stand-in. */
status damage_refuse(const vessel_record *record, error *err);

#endif
