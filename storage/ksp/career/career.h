/* What a save holds beside its vessels. Each of these runs once all of those have been read. */
#ifndef STORAGE_KSP_CAREER_CAREER_H
#define STORAGE_KSP_CAREER_CAREER_H

#include "storage/ksp/importer.h"

/* standing.c: funds, reputation, science and the active contracts. */
status ksp_read_standing(ksp_importer *importer, const config_entry *game, error *err);

/* roster.c: the crew and where they are. They need no supplies, and no vessel with any of them is
 * expendable. */
status ksp_read_roster(ksp_importer *importer, const config_entry *game, error *err);

/* alarms.c: the alarms and manoeuvre nodes that are still to come. */
status ksp_read_alarms(ksp_importer *importer, const config_entry *game, error *err);

#endif
