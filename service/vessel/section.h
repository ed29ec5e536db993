/* Parts on their way from one vessel to another, with all that must go with them: their edges and
 * pipes, how each moves, and the effects on them. Cutting, merging and swapping work on these, and
 * so alter no vessel until the result is known to be good. */
#ifndef SERVICE_VESSEL_SECTION_H
#define SERVICE_VESSEL_SECTION_H

#include "service/vessel/assembly.h"

typedef struct section {
    structure_record structure; /* Without islands. */
    rigid_motion *motions;      /* By part: its design axes and their origin. */
    effect_list effects;        /* Each `at.part` indexes these parts. */
} section;

/* Makes a section of a whole vessel, and keeps `motions`. Its lists, effects and joints, and the
 * components that name an edge are copies, which may be changed; the rest is shared with the
 * vessel. */
status section_of(const assembly *built, rigid_motion *motions, effect_list effects, section *whole,
                  arena *memory, error *err);

/* Gives `part` a copy of its components: its own, or else those in its resolved `traits`. */
status part_own_components(part_record *part, const part_traits *traits, arena *memory, error *err);

/* Returns whether everything would still be within its limits after section_express. */
bool section_fits(const section *parts, transform to_new);

/* Tells the same section in other design axes. Nothing moves. */
void section_express(section *parts, transform to_new);

/* Returns the axis of a hinge or slider, or null for any other edge. */
vec3 *edge_axis(const edge_record *edge);

#endif
