/* The ROSTER, in which nobody may stay assigned to a vessel that is gone. */
#ifndef STORAGE_KSP_WRITING_ROSTER_H
#define STORAGE_KSP_WRITING_ROSTER_H

#include "storage/ksp/writing/writer.h"

/* Marks all aboard a vessel that was destroyed at `time` as missing, where the game's settings let
 * crews come back, and otherwise as dead. Each gets a warning. */
status roster_lose_crew(ksp_writer *writer, const saved_vessel *vessel, double time, error *err);

#endif
