#include "api/exports/formats.h"

#include "schema/base/number.h"

static const export_format *const FORMATS[] = {
    [FORMAT_CSV] = &CSV_EXPORT,
    [FORMAT_OEM] = &OEM_EXPORT,
    [FORMAT_CZML] = &CZML_EXPORT,
    [FORMAT_SVG] = &SVG_EXPORT,
};

const export_format *export_format_of(trajectory_format format) {
    return FORMATS[format];
}

const export_format *export_format_for(const char *file) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i] && text_has_ending(file, FORMATS[i]->ending)) {
            return FORMATS[i];
        }
    }
    return NULL;
}

static status refuse_date(const char *pointer, double time, error *err) {
    return INVALID(err, pointer,
                   "%s s is outside the years 0001 to 9999, and this format needs dates; csv, "
                   "json and svg do not",
                   number_format(time).text);
}

status export_check_dates(const chart *plot, bool (*has_date)(const chart *plot, double time),
                          error *err) {
    double start = plot->path.from, end = arc_last(&plot->arcs.items[plot->arcs.count - 1])->time;
    TRY(has_date(plot, start) ? STATUS_OK : refuse_date("/from", start, err));
    return has_date(plot, end) ? STATUS_OK : refuse_date("/to", end, err);
}
