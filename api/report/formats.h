/* The report for people. Each appends to `out`, which the caller checks. */
#ifndef API_REPORT_FORMATS_H
#define API_REPORT_FORMATS_H

#include "api/report/outline.h"
#include "schema/base/buffer.h"

/* The page's Content-Security-Policy, which it also carries in itself. */
#define REPORT_POLICY                                                                              \
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"

/* For a terminal or a mail. Its first line can be the subject. */
void report_write_text(buffer *out, const outline *page);

/* One page with no script, which asks for nothing else. */
void report_write_html(buffer *out, const outline *page);

#endif
