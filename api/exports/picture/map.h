/* One framed view of a path, with its bodies to scale, its marks and a scale bar. */
#ifndef API_EXPORTS_PICTURE_MAP_H
#define API_EXPORTS_PICTURE_MAP_H

#include "api/exports/picture/pen.h"
#include "api/exports/picture/story.h"

/* Writes the gradients that maps refer to. */
void map_define(buffer *out);

/* `caption` may be null. */
void map_draw(buffer *out, const story *told, const lens *view, const char *caption);

#endif
