/* A vessel's parts and graph in memory. While it has a detail, that is the truth about them, and
 * the store follows at the next flush. */
#ifndef SERVICE_VESSEL_DETAIL_H
#define SERVICE_VESSEL_DETAIL_H

#include "service/vessel/rig.h"

/* What has happened to the tanks since the masses were summed. */
typedef enum tank_change {
    TANKS_WEIGHED,
    TANKS_MASSLESS, /* Only amounts without mass have changed. */
    TANKS_FLOWED,   /* Mass has come or gone, and the parts stay where they are. */
    TANKS_SHIFTED   /* It has moved within the vessel, whose centre of mass and momenta stay. */
} tank_change;

typedef struct vessel_detail {
    arena memory;
    assembly built;
    rig *machinery;        /* Null until physics needs it. */
    bool rig_is_stale;     /* Masses or drag have changed, and it is to be built again. */
    struct network *pipes; /* Null until a component needs it. */
    tank_change tanks;
    bool has_ports;
    double capture_range;   /* [m] The longest of any port. */
    bool state_changed;     /* Islands have moved, or edges have new loads. */
    bool amounts_changed;   /* Besides that, resources have flowed. */
    bool structure_changed; /* Anything else. */
    struct vessel_detail *next_retired;
} vessel_detail;

/* Assembles a copy of `structure`. */
status detail_create(part_source source, const structure_record *structure,
                     const mass_override *override, vessel_detail **created, error *err);

/* Assembles the stored vessel of `record`. */
status detail_read(part_source source, const vessel_record *record, vessel_detail **created,
                   error *err);

/* Builds the rig, unless it has one that is not stale. */
status detail_rig(vessel_detail *detail, error *err);

/* Gives a component, by its index among the fittings, to be changed and stored. */
status detail_edit_component(vessel_detail *detail, size_t index, component_record **component,
                             error *err);

/* Brings the edges' records up to date with the last step. */
void detail_record_loads(vessel_detail *detail);

/* Takes null. */
void detail_destroy(vessel_detail *detail);

#endif
