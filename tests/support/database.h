/* Where a test's saves are kept, and looking into one or tampering with it from outside the
 * product. With VESSELD_TEST_STORE=postgres they are in PostgreSQL, and otherwise in SQLite. */
#ifndef TESTS_SUPPORT_DATABASE_H
#define TESTS_SUPPORT_DATABASE_H

#include "tests/support/workspace.h"

bool on_postgres(void);

/* Starts a test whose subject PostgreSQL does not have. */
#define only_on_sqlite(subject)                                                                    \
    do {                                                                                           \
        if (on_postgres()) {                                                                       \
            print_message("Only SQLite has %s.\n", subject);                                       \
            skip();                                                                                \
        }                                                                                          \
    } while (0)

#define BY_STORE(sqlite, postgres) (on_postgres() ? (postgres) : (sqlite))

/* Returns a value for --data that holds no save: the folder `name`, not yet made, or a URL. */
const char *data_place(workspace *space, const char *name);

/* Returns where `data` has the save `id`: a file's path, or the URL followed by #ID. */
const char *database_of(workspace *space, const char *data, const char *id);

/* Runs SQL on one save, whose foreign keys are not enforced. A file is made if need be. Returns the
 * first column of the last row as text, which is empty if there was no row. */
const char *database_run(workspace *space, const char *database, const char *script);

/* The same for a save in the workspace's own data. */
#define save_run(space, id, script)                                                                \
    database_run(space, database_of(space, (space)->data, id), script)

/* Takes the right to write a save in the workspace's data, as another process would. */
struct save_hold *save_hold(workspace *space, const char *id);
void save_let_go(struct save_hold *held);

#define NO_DATABASE "Flour, eggs, milk and a pinch of salt.\n"

/* Makes `id` a save in the workspace's data that cannot be opened: a file of NO_DATABASE, or one
 * that lacks its row of the table `save`. */
void save_make_unreadable(workspace *space, const char *id);

/* Until database_mend, makes each `verb` (INSERT or UPDATE) fail on the rows of `table` for which
 * `condition` holds, as it would in a trigger. */
void database_fail(workspace *space, const char *database, const char *verb, const char *table,
                   const char *condition);
void database_mend(workspace *space, const char *database);

#endif
