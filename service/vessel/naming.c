#include "service/vessel/naming.h"

#include <string.h>

#include "schema/base/name_map.h"
#include "schema/base/text.h"

typedef struct claim {
    const char **id;
    const char *wanted;
    const char *vessel; /* Where it comes from, or null. */
    const char *granted;
} claim;

/* The names of one kind of thing. */
typedef struct registry {
    const char *noun;
    LIST_OF(claim) claims;
    name_map taken;
    name_map by_old_id; /* Of the claims. */
    size_t last_number;
} registry;

typedef struct renaming {
    section *parts;
    const char *leader; /* Whose claims come first, or null. */
    registry part_ids, edge_ids, effect_names;
    arena *memory;
} renaming;

static status add_claim(registry *names, claim added, arena *memory, error *err) {
    TRY(ARENA_GROW(memory, names->claims, err));
    names->claims.items[names->claims.count++] = added;
    return STATUS_OK;
}

static status gather_claims(renaming *work, const char *vessel, error *err) {
    structure_record *structure = &work->parts->structure;
    for (size_t i = 0; i < structure->parts.count; i++) {
        part_record *part = &structure->parts.items[i];
        claim own = {&part->id, part->id, vessel, NULL};
        claim at_home =
            part->home ? (claim){&part->id, part->home->id, part->home->vessel, NULL} : own;
        TRY(add_claim(&work->part_ids, at_home, work->memory, err));
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        edge_record *edge = &structure->graph.edges.items[i];
        claim own = {&edge->id, edge->id, vessel, NULL};
        claim at_home =
            edge->home ? (claim){&edge->id, edge->home->id, edge->home->vessel, NULL} : own;
        TRY(add_claim(&work->edge_ids, at_home, work->memory, err));
    }
    for (size_t i = 0; i < work->parts->effects.count; i++) {
        const char **name = &work->parts->effects.items[i].name;
        TRY(add_claim(&work->effect_names, (claim){name, *name, vessel, NULL}, work->memory, err));
    }
    return STATUS_OK;
}

static status take(registry *names, const char *id, error *err) {
    return name_map_put(&names->taken, id, names, err);
}

static status offer(registry *names, claim *asking, const char *id, error *err) {
    TRY(ALLOCATED(id, err));
    if (asking->granted || strlen(id) > ID_MOST_BYTES || name_map_get(&names->taken, id)) {
        return STATUS_OK;
    }
    asking->granted = id;
    return take(names, id, err);
}

static status offer_others(registry *names, claim *asking, arena *memory, error *err) {
    if (!asking->granted && asking->vessel) {
        TRY(offer(names, asking, arena_format(memory, "%s.%s", asking->vessel, asking->wanted),
                  err));
    }
    while (!asking->granted) {
        TRY(offer(names, asking, arena_format(memory, "%s-%zu", names->noun, ++names->last_number),
                  err));
    }
    return STATUS_OK;
}

static status grant(registry *names, const char *leader, arena *memory, error *err) {
    claim *claims = names->claims.items;
    for (size_t i = 0; i < names->claims.count; i++) {
        bool first = text_equal(claims[i].vessel, leader);
        TRY(first ? offer(names, &claims[i], claims[i].wanted, err) : STATUS_OK);
    }
    for (size_t i = 0; i < names->claims.count; i++) {
        TRY(offer(names, &claims[i], claims[i].wanted, err));
    }
    for (size_t i = 0; i < names->claims.count; i++) {
        TRY(offer_others(names, &claims[i], memory, err));
        TRY(name_map_put(&names->by_old_id, *claims[i].id, &claims[i], err));
        *claims[i].id = claims[i].granted;
    }
    return STATUS_OK;
}

static void follow(const registry *names, const char **reference) {
    const claim *renamed = *reference ? name_map_get(&names->by_old_id, *reference) : NULL;
    if (renamed) {
        *reference = renamed->granted;
    }
}

static void mend_references(const renaming *work) {
    const structure_record *structure = &work->parts->structure;
    for (size_t i = 0; i < structure->parts.count; i++) {
        const part_traits *traits = &structure->parts.items[i].traits;
        for (size_t j = 0; j < traits->components.count; j++) {
            follow(&work->edge_ids, &traits->components.items[j].edge);
        }
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        follow(&work->part_ids, &structure->graph.edges.items[i].parent);
        follow(&work->part_ids, &structure->graph.edges.items[i].child);
    }
    for (size_t i = 0; i < structure->graph.pipes.count; i++) {
        follow(&work->part_ids, &structure->graph.pipes.items[i].from);
        follow(&work->part_ids, &structure->graph.pipes.items[i].to);
    }
    for (size_t i = 0; i < work->parts->effects.count; i++) {
        follow(&work->part_ids, &work->parts->effects.items[i].part);
    }
}

static status take_all(renaming *work, const section *kept, error *err) {
    for (size_t i = 0; i < kept->structure.parts.count; i++) {
        TRY(take(&work->part_ids, kept->structure.parts.items[i].id, err));
    }
    for (size_t i = 0; i < kept->structure.graph.edges.count; i++) {
        TRY(take(&work->edge_ids, kept->structure.graph.edges.items[i].id, err));
    }
    for (size_t i = 0; i < kept->effects.count; i++) {
        TRY(take(&work->effect_names, kept->effects.items[i].name, err));
    }
    return STATUS_OK;
}

static status rename_all(renaming *work, const char *vessel, const section *kept, error *err) {
    TRY(take_all(work, kept, err));
    TRY(gather_claims(work, vessel, err));
    TRY(grant(&work->part_ids, work->leader, work->memory, err));
    TRY(grant(&work->edge_ids, work->leader, work->memory, err));
    TRY(grant(&work->effect_names, work->leader, work->memory, err));
    mend_references(work);
    return STATUS_OK;
}

static void release(registry *names) {
    name_map_release(&names->taken);
    name_map_release(&names->by_old_id);
}

static status rename_section(section *parts, const char *leader, const char *vessel,
                             const section *kept, arena *memory, error *err) {
    renaming work = {parts, leader, {.noun = "part"}, {.noun = "edge"}, {.noun = "effect"}, memory};
    status result = rename_all(&work, vessel, kept, err);
    release(&work.part_ids);
    release(&work.edge_ids);
    release(&work.effect_names);
    return result;
}

status naming_restore(section *parts, const char *leader, arena *memory, error *err) {
    return rename_section(parts, leader, NULL, &(section){0}, memory, err);
}

status naming_make_way(section *parts, const char *id, const section *kept, arena *memory,
                       error *err) {
    return rename_section(parts, id, id, kept, memory, err);
}
