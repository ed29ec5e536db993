/* Docking ports: which are free, and which pairs of them are near each other. */
#ifndef SERVICE_VESSEL_PORTS_H
#define SERVICE_VESSEL_PORTS_H

#include "service/vessel/assembly.h"

typedef struct port {
    const component_record *component;
    uint32_t part, index;  /* The index is among the part's components. */
    uint32_t group;        /* Set by the caller. Ports of one group are never a pair. */
    bool free;             /* No edge uses its node. */
    vec3 place, direction; /* In design axes; the direction is a unit vector, outwards. */
    state_vector state;    /* In the axes of the links that it was listed with. */
    vec3 facing;           /* Likewise. */
} port;

typedef LIST_OF(port) port_list;

/* How far two ports are from being mated. */
typedef struct port_gap {
    double distance; /* m */
    double speed;    /* m/s */
    double angle;    /* rad */
} port_gap;

/* Adds the ports of a vessel, whose islands move as `links`, to a list that began empty. */
status ports_list(const assembly *built, const rigid_motion *links, uint32_t group,
                  port_list *ports, arena *memory, error *err);

port_gap ports_gap(const port *a, const port *b);

/* Returns whether both are active and free, and they have one size. */
bool ports_could_mate(const port *a, const port *b);

/* Returns whether each is within the other's capture range. */
bool ports_are_in_range(const port *a, const port *b);

/* A walk over the pairs that are in range. It sorts along a line, so distant ports cost nothing. */
typedef struct port_scan {
    port_list ports;
    size_t first, second;
} port_scan;

/* Reorders the ports. */
port_scan ports_scan(port_list ports);

/* Gives the next pair, the lower group first, and returns whether there was one. */
bool ports_next_pair(port_scan *scan, const port *pair[2]);

/* Reorders the ports, and gives for each the first of those to which a chain of such pairs leads.
 */
void ports_find_clusters(port_list ports, uint32_t *first_of);

#endif
