/* Looks into a save's database, or tampers with it, from outside the product. */
#ifndef TESTS_SUPPORT_DATABASE_H
#define TESTS_SUPPORT_DATABASE_H

#include "tests/support/workspace.h"

/* Runs SQL on the file at `path`, which it makes if need be. Returns the first column of the last
 * row as text, which is empty if there was no row. */
const char *database_run(workspace *space, const char *path, const char *script);

#endif
