/* For how long light that no shadow cuts is steady enough to be taken as constant. */
#ifndef SERVICE_RESOURCES_EXPOSURE_SPAN_H
#define SERVICE_RESOURCES_EXPOSURE_SPAN_H

#include "service/resources/exposure.h"

/* Each returns `until`, or the earlier time at which the light has changed too much. */
double exposure_star_lasts(light_course *course, const panels *array, const body *star,
                           const course_point *from, double until);
double exposure_models_last(light_course *course, model_list models, const course_point *from,
                            double until);

#endif
