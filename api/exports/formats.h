/* A trajectory in the formats of other programs. */
#ifndef API_EXPORTS_FORMATS_H
#define API_EXPORTS_FORMATS_H

#include "schema/base/buffer.h"
#include "service/save/chart.h"

typedef struct export_job {
    const chart *plot;
    double calendar; /* The present Unix time [s]. */
    buffer *out;
    arena *memory;
} export_job;

typedef struct export_format {
    const char *ending; /* Of a file's name, with its dot. */
    const char *media_type;
    const char *policy; /* If not null, a browser shows it, under this Content-Security-Policy. */
    chart_kind needs;
    status (*write)(export_job job, error *err);
} export_format;

extern const export_format CSV_EXPORT, OEM_EXPORT, CZML_EXPORT, SVG_EXPORT;

/* Returns null for JSON, which is no export. */
const export_format *export_format_of(trajectory_format format);

/* Returns the export that a file's name ends in, or null. */
const export_format *export_format_for(const char *file);

/* Returns what `format=` calls it. */
static inline const char *export_name(const export_format *format) {
    return format->ending + 1;
}

/* Refuses a chart that starts or ends outside the years 0001 to 9999, by a format's own `has_date`.
 */
status export_check_dates(const chart *plot, bool (*has_date)(const chart *plot, double time),
                          error *err);

#endif
