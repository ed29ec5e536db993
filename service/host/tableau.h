/* What every observer sees at one commit. The writer has all that in memory, and so publishes it;
 * a reader would have to search for the vessels and assemble their parts. Once made, a tableau
 * never changes, and any thread may use it. */
#ifndef SERVICE_HOST_TABLEAU_H
#define SERVICE_HOST_TABLEAU_H

#include "schema/records/stream.h"
#include "service/world/world.h"

typedef struct tableau tableau;

/* Makes that of a writer which has just committed. The caller has the one share in it. */
status tableau_make(world *live, tableau **made, error *err);

/* Both take null. It is freed when the last share is dropped. */
tableau *tableau_share(tableau *shown);
void tableau_drop(tableau *shown);

/* Gives what frame_describe would, pointing into the tableau. Returns false if `shown` is null,
 * `near` is not an observer, or `within` [m] is past the physics range. */
bool tableau_frame(const tableau *shown, const char *near, double within, frame_view *frame);

#endif
