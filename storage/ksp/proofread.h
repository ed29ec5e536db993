/* Finds what a hand edit may have spoilt, and the game would pass over in silence. */
#ifndef STORAGE_KSP_PROOFREAD_H
#define STORAGE_KSP_PROOFREAD_H

#include "storage/ksp/config.h"
#include "storage/ksp/findings.h"

/* Reports values that are not UTF-8 and blocks in the wrong letter case, in a FLIGHTSTATE or the
 * root of a craft, and in the vessels and parts below it. */
status ksp_proofread(const config_entry *node, findings *report, error *err);

#endif
