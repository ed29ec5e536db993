/* Parts and a graph, checked and made into one thing with islands and a mass. Designs, launches,
 * imports and unpacking all go through here, so totals are always rebuilt and never patched. */
#ifndef SERVICE_VESSEL_ASSEMBLY_H
#define SERVICE_VESSEL_ASSEMBLY_H

#include "service/vessel/graph.h"
#include "service/vessel/traits.h"

typedef struct shape_measure {
    const shape_record *shape;
    mass_properties at_unit_density;
    double reach;        /* [m] From the part's origin. */
    double mean_area;    /* [m²] Of its cross-section. */
    mass_properties dry; /* Of the part that has it, in its own axes. */
} shape_measure;

/* Where a component is. */
typedef struct fitting {
    uint32_t part, index;
} fitting;

typedef struct assembly {
    structure_record structure; /* Complete: nothing that has a default place is left out. */
    graph joined;
    part_traits *traits;            /* By part, with the catalogue's and the defaults filled in. */
    shape_measure *measures;        /* By part. */
    mass_properties *masses;        /* By part, with resources, in design axes. */
    bool *edited;                   /* By part: its components are copies that nothing else has. */
    uint32_t *island_of;            /* By part. */
    size_t main;                    /* The heaviest island. */
    mass_properties *island_masses; /* By island, in its own design axes; with the override. */
    transform *postures;    /* By island. Its record points here, unless it is as designed. */
    rigid_motion *links;    /* By island. Likewise, while the islands are moving. */
    mass_properties *posed; /* By island: scratch for summing the whole. */
    mass_properties whole;  /* In the postures. */
    double dry_mass;
    stock_list resources;
    LIST_OF(fitting) fittings; /* Every component, in order of part. */
} assembly;

/* Assembles copies of the parts and edges of `given`, which is not altered. `override` may be
 * null. An error points into a design: at /parts, /edges, /pipes or /mass_override. */
status assembly_build(part_source source, const structure_record *given,
                      const mass_override *override, assembly *built, arena *memory, error *err);

/* The same for a design. */
status assembly_of_design(part_source source, const design_record *design, assembly *built,
                          arena *memory, error *err);

/* Returns that of a vessel with no parts. */
assembly assembly_of_nothing(void);

/* Checks a catalogue part's traits, as far as can be done outside a design. */
status assembly_check_traits(const save_record *save, const part_traits *traits, arena *memory,
                             error *err);

/* Returns the part's pose as designed, in the vessel that holds it. */
static inline transform part_pose(const part_record *part) {
    return (transform){part->position, part->rotation};
}

/* A mass scales the inertia and leaves the centre; the other two replace theirs. */
mass_properties mass_overridden(mass_properties body, const mass_override *override);

/* Sums every mass again, as assembly_build would, after the amounts in tanks have changed. Another
 * island may then be the main one, and the caller sees to the postures. */
void assembly_reweigh(const save_record *save, assembly *built, const mass_override *override);

/* `index` is among the fittings. */
const component_record *assembly_component(const assembly *built, size_t index);

/* The same, to be changed. Its part first gets copies, in `memory`, of those that it may share. */
status assembly_edit_component(assembly *built, size_t index, component_record **component,
                               arena *memory, error *err);

/* Sums `whole` again, after the postures have changed. */
void assembly_sum_islands(assembly *built);

totals_record assembly_totals(const assembly *built);

/* Returns the distance [m] from the centre of mass to the farthest point, or more. */
double assembly_reach(const assembly *built);

/* Each is for one part: its cross-section [m²] with its drag coefficient and any open parachute,
 * and where that acts. */
double assembly_drag_area(const assembly *built, size_t part);
vec3 assembly_centre_of_volume(const assembly *built, size_t part);

/* Returns the sum of those cross-sections. */
double assembly_whole_drag_area(const assembly *built);

/* Points `where` at the posture of the island that holds its part. */
void assembly_bend(const assembly *built, application *where);

/* Sets the stub's `crewed` and `feeds_crew`. */
void assembly_count_crew(const assembly *built, vessel_record *stub);

/* Sets what a stub keeps of its parts: those, totals, resources, crash speed, reach and drag area.
 * The stub then shares the assembly's memory. */
void assembly_summarise(const assembly *built, vessel_record *stub);

/* Returns how far [m] the vessel extends from its centre of mass along the unit vector
 * `direction`, in design axes. */
double assembly_extent(const assembly *built, vec3 direction);

#endif
