/* A VESSEL of a save, or a craft, while it is read: each PART node beside its config and its
 * record, and the tree that joins them. The part at index N gets the id "pN", because the game's
 * own ids repeat, and its edge to its parent the id "eN". */
#ifndef STORAGE_KSP_SHIP_H
#define STORAGE_KSP_SHIP_H

#include "storage/ksp/importer.h"

#define NO_PIECE SIZE_MAX

typedef struct ship_piece {
    const config_entry *node;
    const config_entry *config; /* Null if GameData lacks it. */
    const char *label;          /* By which other parts name it. */
    size_t parent;              /* The root is its own. */
    size_t edge;                /* To its parent. */
    size_t depth;               /* Edges from the root. */
    int parent_line;
} ship_piece;

typedef struct ksp_ship {
    ksp_importer *importer;
    const config_entry *node;
    bool is_craft;
    LIST_OF(ship_piece) pieces;
    name_map labels;
    structure_record structure; /* Its parts are in the order of `pieces`. */
} ksp_ship;

/* Makes a piece, and a part with only an id, for each PART of `ship->node`. */
status ship_start(ksp_ship *ship, error *err);

/* Each sets one thing about a part, and mends what is unusable. The position is less `origin`. */
status ship_set_name(ksp_ship *ship, size_t index, const char *name, const char *label, error *err);
status ship_set_pose(ksp_ship *ship, size_t index, const char *position_key,
                     const char *rotation_key, vec3 origin, error *err);
status ship_set_box(ksp_ship *ship, size_t index, double tonnes, error *err);

/* Refuses parents that make no tree, and otherwise makes its edges. */
status ship_join(ksp_ship *ship, error *err);

/* Adds a rigid edge, with the id `prefix` followed by `child`. It is last in the list. */
status ship_add_edge(ksp_ship *ship, const char *prefix, size_t parent, size_t child, error *err);

/* Returns the piece that `text` names, as in a `link` or after the comma of an `attN`, or
 * NO_PIECE. */
size_t ship_find(const ksp_ship *ship, config_span text);

/* Returns the edge of the tree between two pieces, either of which may be NO_PIECE, or null. */
edge_record *ship_edge_between(const ksp_ship *ship, size_t a, size_t b);

/* Returns the edge at the piece's attach node called `name`, or null. */
edge_record *ship_edge_at(const ksp_ship *ship, size_t index, config_span name);

void ship_release(ksp_ship *ship);

#endif
