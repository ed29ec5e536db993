/* From plain parts to working ones, by their configs and the state that the file gives them. */
#ifndef STORAGE_KSP_OUTFIT_OUTFIT_H
#define STORAGE_KSP_OUTFIT_OUTFIT_H

#include "storage/ksp/ship.h"

/* Gives the parts of a ship that has been joined their shapes, strengths, components and stages,
 * and adds the edges and pipes of its dockings, struts and fuel lines. It replaces what a part
 * points to and never alters it, so a shallow copy made beforehand stays as it was. */
status ship_outfit(ksp_ship *ship, error *err);

#endif
