/* What joins parts beside their tree: dockings, struts and fuel lines. The file alone tells of
 * them, so they need no configs. */
#ifndef STORAGE_KSP_OUTFIT_LINKS_H
#define STORAGE_KSP_OUTFIT_LINKS_H

#include "storage/ksp/ship.h"

/* Marks the edges between docked ports, and adds "dock-M-N" for each that closes a loop. */
status links_add_dockings(ksp_ship *ship, error *err);

/* Returns the edge by which the port with the state `saved`, which may be null, is docked; or null.
 */
edge_record *links_docking_edge(const ksp_ship *ship, size_t index, const config_entry *saved);

/* Adds a pipe for each fuel line, and "strut-N" for the strut at index N. The decouplers must have
 * their stages, since a strut across one lets go when it fires. */
status links_add_lines(ksp_ship *ship, error *err);

status links_add_pipe(ksp_ship *ship, const char *from, const char *to, error *err);

#endif
