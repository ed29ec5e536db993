/* Puts one part in the place of another. */
#ifndef SERVICE_VESSEL_SWAP_H
#define SERVICE_VESSEL_SWAP_H

#include "service/vessel/section.h"

/* Replaces the part `index` of `whole`, a section of all of `built`, by `given`, which takes its
 * id. Unless that has a pose of its own, it is placed to match the first node that an edge uses.
 * Each such node must then be where it was. Unless the vessel is `held`, its parts are then moved
 * as one, to keep its centre of mass, its velocity and its angular momentum for each kilogram. An
 * error points into `given`. */
status swap_part(part_source source, const assembly *built, uint32_t index,
                 const part_record *given, bool held, section *whole, arena *memory, error *err);

#endif
