/* Word of other processes' commits, by LISTEN and NOTIFY. It only saves time: word may be lost, so
 * whoever listens also looks for itself now and then. */
#ifndef STORAGE_SQL_POSTGRES_BULLETIN_H
#define STORAGE_SQL_POSTGRES_BULLETIN_H

#include "schema/base/text.h"
#include "storage/sql/postgres/cluster.h"

enum { BULLETIN_SIZE = ID_SIZE + sizeof "-9223372036854775808" };

typedef struct bulletin bulletin;

/* Gives the text that says that this process has committed to the save. */
void bulletin_compose(const cluster *site, const char *id, char text[BULLETIN_SIZE]);

/* Calls `hear` with each save's id, on a thread and a link of its own. */
status bulletin_open(const cluster *site, notice_visitor *hear, void *context, bulletin **opened,
                     error *err);

/* Takes null. */
void bulletin_close(bulletin *board);

#endif
