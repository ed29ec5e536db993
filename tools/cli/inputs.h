/* The JSON files that a user names on the command line. */
#ifndef TOOLS_CLI_INPUTS_H
#define TOOLS_CLI_INPUTS_H

#include "schema/codec/writer.h"

/* Appends the file, or standard input for "-". */
status input_read(const char *path, size_t most_bytes, buffer *out, error *err);

/* Returns what an error should call the input. */
const char *input_name(const char *path);

/* Writes the member `key` from an argument that is either a name or a file. It is a file if it is
 * no id, ends in .json, or names one that exists. `*file` is then the argument, else null. */
status input_write_named(json_writer *writer, const char *key, const char *argument,
                         const char **file, error *err);

/* If the error lies under `key`, which came from `file`, makes it point into the file. */
void input_blame(const char *file, const char *key, error *err);

#endif
