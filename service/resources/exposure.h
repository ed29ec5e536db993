/* The mean flux on each of a vessel's panels, over a time in which it crosses no shadow's edge. */
#ifndef SERVICE_RESOURCES_EXPOSURE_H
#define SERVICE_RESOURCES_EXPOSURE_H

#include "schema/records/economy.h"
#include "service/resources/exposure_tumble.h"
#include "service/resources/sunlight_course.h"

/* A vessel's panels, as they are for one spell. */
typedef struct panels {
    const economy_record *economy;
    bool any_fixed;
    bool averaged;  /* It tumbles fast, as `tumble` says. */
    double turning; /* [rad/s] Of the fixed ones, if they are followed. */
    quat rotation;  /* As the spell starts. */
    tumble_mean tumble;
} panels;

bool panel_is_fixed(const process_record *process);

/* Sets how the panels move from `time`. */
void panels_observe(panels *array, light_course *course, double time);

/* Returns the angle [rad] between the attitude that was observed and the one at `time`. */
double panels_turn_by(const panels *array, light_course *course, double time);

/* Each adds a mean flux ÷ RATED_FLUX to the exposure of every solar process. The light of the
 * save's own models has no direction, so every panel gets all of it. */
void exposure_add_star(light_course *course, const panels *array, const body *star, double start,
                       double end, double *exposures);
void exposure_add_models(light_course *course, const panels *array, double start, double end,
                         double *exposures);

/* Returns the flux [W/m²] of the models alone, which may be negative. */
double exposure_model_flux(light_course *course, model_list models, double time);

#endif
