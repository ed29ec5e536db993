/* A trajectory's samples as CSV (RFC 4180). */
#ifndef API_CSV_H
#define API_CSV_H

#include "schema/base/buffer.h"
#include "schema/records/view.h"

/* Writes a header row and a row for each sample. A body's name stays text in a spreadsheet. */
status csv_write_trajectory(buffer *out, const trajectory_view *path, error *err);

#endif
