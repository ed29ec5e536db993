#include "storage/ksp/parts.h"

#include "schema/records/limits.h"
#include "storage/ksp/axes.h"
#include "storage/ksp/resources.h"

static const double KILOGRAMS_PER_TONNE = 1000;
static const double STAND_IN_MASS = 0.001; /* kg: above 0, and too little to move a total. */
static const double MOST_MASS = 1e30;      /* kg */
static const double BOX_SIDE = 0.5;        /* m */

typedef struct tree_link {
    size_t parent;
    size_t walk; /* 1 + the part from which a walk to the root first came here; 0: none has. */
    int line;
} tree_link;

static status read_pose(ksp_importer *importer, const config_entry *node, part_record *part,
                        error *err) {
    double position[3];
    double rotation[4];
    TRY(config_numbers(node, "position", position, COUNT_OF(position), err));
    TRY(config_numbers(node, "rotation", rotation, COUNT_OF(rotation), err));
    bool placed = vec3_length(ksp_vector(position)) <= MOST_PART_SIZE;
    part->position = placed ? ksp_vector(position) : (vec3){0, 0, 0};
    part->rotation = QUAT_IDENTITY;
    if (!ksp_rotation(rotation, &part->rotation) || !placed) {
        importer_remark(importer, REMARK_NO_POSE, node);
    }
    return STATUS_OK;
}

static status read_body(ksp_importer *importer, const config_entry *node, part_traits *traits,
                        error *err) {
    double tonnes = NAN;
    TRY(config_numbers(node, "mass", &tonnes, 1, err));
    traits->mass = tonnes * KILOGRAMS_PER_TONNE;
    if (!(traits->mass > 0 && traits->mass <= MOST_MASS)) {
        importer_remark(importer, REMARK_NO_MASS, node);
        traits->mass = STAND_IN_MASS;
    }
    importer_remark(importer, REMARK_BOXED_PART, node);
    TRY(ARENA_NEW(importer->memory, traits->shape, 1, err));
    *traits->shape = (shape_record){
        .type = SOLID_BOX, .size = {BOX_SIDE, BOX_SIDE, BOX_SIDE}, .radius = NAN, .height = NAN};
    return STATUS_OK;
}

static status write_crew(ksp_importer *importer, const config_entry *node, json_writer *meta,
                         error *err) {
    const config_entry *member = config_value(node, "crew");
    if (!member) {
        return STATUS_OK;
    }
    writer_key(meta, "crew");
    writer_begin_array(meta);
    for (; member; member = config_next(member)) {
        const char *name = NULL;
        TRY(config_text(member, &name, importer->memory, err));
        writer_text(meta, name);
    }
    writer_end_array(meta);
    return STATUS_OK;
}

static status read_part(ksp_importer *importer, const config_entry *node, size_t index,
                        part_record *part, error *err) {
    static const char *const kept[] = {"uid", "cid", "persistentId", NULL};
    record_init(&VESSEL_PART, part);
    TRY(ALLOCATED(part->id = arena_format(importer->memory, "p%zu", index), err));
    TRY(config_text(config_value(node, "name"), &part->name, importer->memory, err));
    TRY(read_pose(importer, node, part, err));
    TRY(read_body(importer, node, &part->traits, err));
    json_writer meta = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &meta, node, kept, err));
    TRY(write_crew(importer, node, &meta, err));
    TRY(ksp_read_tanks(importer, node, &part->traits.resources, &meta, err));
    return importer_end_meta(importer, &meta, &part->meta, err);
}

static status read_link(const config_entry *node, size_t count, tree_link *link, error *err) {
    double parent = NAN;
    TRY(config_required_number(node, "parent", &parent, err));
    link->line = config_value(node, "parent")->line;
    if (!(parent >= 0 && parent < (double)count && parent == floor(parent))) {
        return FAIL_ON_LINE(err, STATUS_INVALID, link->line,
                            "there is no part %g to be the parent: the vessel has parts 0 to %zu",
                            parent, count - 1);
    }
    link->parent = (size_t)parent;
    return STATUS_OK;
}

/* Walks up from each part until it meets a part already seen. One seen on the same walk closes a
 * loop, and the only loop allowed is the root's, to itself. */
static status check_tree(tree_link *links, size_t count, error *err) {
    for (size_t start = 0; start < count; start++) {
        size_t at = start;
        while (links[at].walk == 0) {
            links[at].walk = start + 1;
            at = links[at].parent;
        }
        if (links[at].walk == start + 1 && (start > 0 || links[at].parent != at)) {
            return FAIL_ON_LINE(err, STATUS_INVALID, links[at].line,
                                "the parents of part %zu do not lead to the vessel's root", at);
        }
    }
    return STATUS_OK;
}

static status join_parts(const tree_link *links, structure_record *structure, arena *memory,
                         error *err) {
    const part_list *parts = &structure->parts;
    edge_list *edges = &structure->graph.edges;
    TRY(ARENA_NEW(memory, edges->items, parts->count - 1, err));
    for (size_t i = 0; i < parts->count; i++) {
        if (links[i].parent != i) {
            edge_record *edge = &edges->items[edges->count++];
            record_init(&VESSEL_EDGE, edge);
            edge->parent = parts->items[links[i].parent].id;
            edge->child = parts->items[i].id;
        }
    }
    return STATUS_OK;
}

status ksp_read_structure(ksp_importer *importer, const config_entry *node,
                          structure_record *structure, error *err) {
    const config_entry *part = config_node(node, "PART");
    size_t count = config_count(part);
    if (count > MOST_PARTS) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, node->line,
                            "this VESSEL has %zu parts, past the limit of %d", count, MOST_PARTS);
    }
    tree_link *links = NULL;
    TRY(ARENA_NEW(importer->memory, links, count, err));
    TRY(ARENA_NEW(importer->memory, structure->parts.items, count, err));
    structure->parts.count = count;
    for (size_t i = 0; i < count; i++, part = config_next(part)) {
        TRY(read_part(importer, part, i, &structure->parts.items[i], err));
        TRY(read_link(part, count, &links[i], err));
    }
    TRY(check_tree(links, count, err));
    return join_parts(links, structure, importer->memory, err);
}
