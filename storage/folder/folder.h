/* The save folder: an archive as indented JSON files, fit for git and for editing by hand. */
#ifndef STORAGE_FOLDER_FOLDER_H
#define STORAGE_FOLDER_FOLDER_H

#include "schema/records/archive.h"

/* Reads the folder at `path`. An error names the file, and the line or field in it. */
status folder_read(const char *path, archive_record *archive, arena *memory, error *err);

/* Writes `archive` to `path`, which must be missing, empty or a save folder. Only the entries that
 * the format owns are replaced, and a crash leaves the old save or the new. */
status folder_write(const char *path, const archive_record *archive, error *err);

/* Refuses a folder that says it is of a later format. One that is only damaged may be replaced. */
status folder_refuse_later(const char *path, error *err);

#endif
