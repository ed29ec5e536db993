/* Which of an archive's vessels is which of the file's, by what the import left in `meta.ksp`. */
#ifndef STORAGE_KSP_WRITING_MATCHING_H
#define STORAGE_KSP_WRITING_MATCHING_H

#include "storage/ksp/writing/writer.h"

/* Fills `writer->vessels`. Refuses an archive with a vessel that the file has no place for, or one
 * that is no longer made of the file's parts. */
status match_vessels(ksp_writer *writer, error *err);

/* Returns N for the id that is `prefix` and then N, as in "p12", and SIZE_MAX for any other. */
size_t index_in_id(const char *id, const char *prefix);

#endif
