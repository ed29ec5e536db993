/* For how long light that no shadow cuts is steady enough to be taken as constant. */
#ifndef SERVICE_RESOURCES_EXPOSURE_SPAN_H
#define SERVICE_RESOURCES_EXPOSURE_SPAN_H

#include "service/resources/exposure.h"

/* Each returns a time [s] from the point. The models' is at most `longest`. */
double exposure_star_span(light_course *course, const panels *array, const body *star,
                          const course_point *from);
double exposure_models_span(light_course *course, model_list models, const course_point *from,
                            double longest);

#endif
