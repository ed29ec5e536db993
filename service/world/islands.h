/* The islands of a vessel with joints, across a change of anchor. While it is awake they move on
 * their own; packed, they keep their postures about the main one and move as a rigid whole. */
#ifndef SERVICE_WORLD_ISLANDS_H
#define SERVICE_WORLD_ISLANDS_H

#include "service/world/residents.h"

/* Makes where the links stand the islands' postures, and gives the totals that follow. */
void islands_adopt_links(vessel *craft, totals_record *totals);

/* If the islands are moving, takes them to the pose `at`, makes where they stand their postures,
 * and gives the totals that follow. Otherwise it changes nothing. */
status islands_take_posture(world *live, vessel *craft, const pose *at, totals_record *totals,
                            error *err);

/* Starts or stops their motion, to suit whether the vessel has a flight. */
status islands_follow_flight(world *live, vessel *craft, error *err);

/* Gives the flight the main island's rotation and spin, after the links have changed. */
void islands_publish(vessel *craft);

/* Hands an impulse that the whole has already taken to the island of `part` alone. Its torque is
 * about the vessel's centre of mass. */
void islands_kick(vessel *craft, size_t part, wrench impulse);

#endif
