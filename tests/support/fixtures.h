/* Systems, designs and placements that many tests share, as patterns for json.h. */
#ifndef TESTS_SUPPORT_FIXTURES_H
#define TESTS_SUPPORT_FIXTURES_H

/* An airless, turning planet with Kerbin's figures, and a moon with the Mun's, on a circle that
 * starts on +x. Paths here are pure conics. */
#define PLANET_GM 3.5316e12
#define PLANET_RADIUS 6e5
#define PLANET_DAY 21600.0
#define MOON_GM 65138398000.0
#define MOON_RADIUS 2e5
#define MOON_DISTANCE 12e6
#define MOON_SPHERE 2429559.1
#define PLANET_AND_MOON                                                                            \
    "{'bodies': [{'name': 'Planet', 'gm': 3.5316e12, 'radius': 6e5, 'rotation_period': 21600},"    \
    "{'name': 'Moon', 'parent': 'Planet', 'gm': 65138398000, 'radius': 2e5, 'soi': 2429559.1,"     \
    "'rotation_period': 40000, 'orbit': {'semi_major_axis': 12e6, 'eccentricity': 0}}]}"

/* Saves. */
#define AIRLESS "{'system': " PLANET_AND_MOON "}"
#define VOID "{'system': 'void'}"

#define CUBE "'shape': {'type': 'box', 'size': [1, 1, 1]}"

/* A cube of 1 m and 100 kg. */
#define PROBE "{'parts': [{'id': 'core', 'mass': 100, " CUBE "}]}"

/* A box of 12 kg, with principal moments of 13, 10 and 5 kg·m² about x, y and z. */
#define BRICK "{'parts': [{'id': 'core', 'mass': 12, 'shape': {'type': 'box', 'size': [1, 2, 3]}}]}"

/* Two unlike parts, whose centre of mass and principal axes are nowhere special. */
#define LOPSIDED                                                                                   \
    "{'parts': [{'id': 'light', 'mass': 40, " CUBE "}, {'id': 'heavy', 'mass': 900,"               \
    "'position': [3, 1, 8], 'shape': {'type': 'box', 'size': [1, 2, 3]}}],"                        \
    "'edges': [{'id': 'strut', 'parent': 'light', 'child': 'heavy'}]}"

/* Placements. The first two take a position and a velocity, and the last an altitude, as text. */
#define ADRIFT "'state': {'body': 'Void', 'position': %s, 'velocity': %s}"
#define OVER_PLANET "'state': {'body': 'Planet', 'position': %s, 'velocity': %s}"
#define CIRCLING "'orbit': {'body': 'Planet', 'altitude': %s}"

/* In PLANET_AND_MOON, from time 0: passes through the Moon's sphere once within the first day. */
#define FLYBY                                                                                      \
    "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5, 'apoapsis_altitude': 13e6,"            \
    "'periapsis_argument_deg': 250, 'inclination_deg': 3}"

#endif
