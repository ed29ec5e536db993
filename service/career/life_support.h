/* Crew aboard a vessel, across a change of anchor. What they draw on each pool is one process of
 * its economy, which states whether it is met; so the start and the end of a shortage each call for
 * a new anchor, at their exact time. All of it needs only the vessel, and so runs in predictions.
 */
#ifndef SERVICE_CAREER_LIFE_SUPPORT_H
#define SERVICE_CAREER_LIFE_SUPPORT_H

#include "service/components/component.h"

/* Loses those whose grace has run out. The vessel has its detail, and its tanks are up to date. */
status life_support_tick(world *live, vessel *craft, error *err);

/* Adds the crew's processes, after all the components'. */
status life_support_load(loading *anchor, const assembly *built, error *err);

/* Tells the crew their `shares`, by process, and logs the shortages that begin. */
status life_support_start(world *live, vessel *craft, loading *anchor, const double *shares,
                          error *err);

/* Returns when the first of those who are short will be lost, or INFINITY. */
double life_support_deadline(const assembly *built);

/* Loses all who are in `parts`, which have been destroyed and were the vessel `id`'s. */
status life_support_lose_parts(world *live, const char *id, part_list parts, error *err);

/* Loses all who are aboard a vessel that has been destroyed. */
status life_support_lose_vessel(world *live, vessel *craft, error *err);

/* Call this after changing who is in a vessel's parts, and before its next anchor. */
status life_support_recount(world *live, vessel *craft, error *err);

#endif
