/* One slice of a group's step, solved to convergence. */
#ifndef PHYSICS_CONTACTS_CONVERGE_H
#define PHYSICS_CONTACTS_CONVERGE_H

#include "physics/contacts/contacts.h"

/* Carries the bodies, linkages and constraints on by the batch's duration, and adds to the shifts
 * and totals. If there is no sound result it clears `solved`, and changes none of them. If
 * `strict`, a result is not sound until contacts and limits agree. Returns false if memory has run
 * out. */
bool converge_slice(const contact_batch *slice, bool strict, contact_scratch *scratch,
                    bool *solved);

#endif
