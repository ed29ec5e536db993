#include "service/vessel/ports.h"

#include <stdlib.h>

#include "physics/math/disjoint.h"
#include "schema/base/text.h"

/* Just under unit length, and along no row that a designer is likely to lay out. */
static const vec3 SCAN_LINE = {0.4082, 0.5773, 0.7071};

static bool is_free(const assembly *built, uint32_t part, const char *node) {
    const graph *joined = &built->joined;
    for (uint32_t i = joined->first[part]; i < joined->first[part + 1]; i++) {
        const edge_record *edge = &built->structure.graph.edges.items[joined->incident[i]];
        bool is_parent = joined->ends[joined->incident[i]].parent == part;
        const char *used = is_parent ? edge->parent_node : edge->child_node;
        if ((node || edge->docking) && text_equal(used, node)) {
            return false;
        }
    }
    return true;
}

static void locate(const assembly *built, const rigid_motion *links, port *found) {
    static const node_record nose = {.direction = {0, 0, 1}};
    const part_record *part = &built->structure.parts.items[found->part];
    const node_record *node = traits_find_node(&built->traits[found->part], found->component->node);
    node = node ? node : &nose;
    found->place = vec3_add(part->position, quat_rotate(part->rotation, node->position));
    found->direction = vec3_unit(quat_rotate(part->rotation, node->direction));
    uint32_t island = built->island_of[found->part];
    rigid_motion motion = rigid_motion_at(
        &links[island], vec3_subtract(found->place, built->island_masses[island].center));
    found->state = (state_vector){motion.position, motion.velocity};
    found->facing = quat_rotate(motion.rotation, found->direction);
}

status ports_list(const assembly *built, const rigid_motion *links, uint32_t group,
                  port_list *ports, arena *memory, error *err) {
    for (uint32_t i = 0; i < built->structure.parts.count; i++) {
        for (uint32_t j = 0; j < built->traits[i].components.count; j++) {
            const component_record *component = &built->traits[i].components.items[j];
            if (component->type == COMPONENT_DOCKING_PORT) {
                TRY(ARENA_GROW(memory, *ports, err));
                port *found = &ports->items[ports->count++];
                *found = (port){component, i, j, group, .free = is_free(built, i, component->node)};
                locate(built, links, found);
            }
        }
    }
    return STATUS_OK;
}

port_gap ports_gap(const port *a, const port *b) {
    return (port_gap){
        vec3_distance(a->state.position, b->state.position),
        vec3_distance(a->state.velocity, b->state.velocity),
        atan2(vec3_length(vec3_cross(a->facing, b->facing)), -vec3_dot(a->facing, b->facing))};
}

bool ports_could_mate(const port *a, const port *b) {
    return a->free && b->free && a->component->active && b->component->active &&
           a->component->size == b->component->size;
}

bool ports_are_in_range(const port *a, const port *b) {
    return vec3_distance(a->state.position, b->state.position) <=
           fmin(a->component->capture_range, b->component->capture_range);
}

static double along_line(const port *each) {
    return vec3_dot(each->state.position, SCAN_LINE);
}

/* No two compare equal, so the order does not depend on how qsort works. */
static int compare_ports(const void *first, const void *second) {
    const port *a = first;
    const port *b = second;
    if (along_line(a) != along_line(b)) {
        return along_line(a) < along_line(b) ? -1 : 1;
    }
    if (a->group != b->group) {
        return a->group < b->group ? -1 : 1;
    }
    if (a->part != b->part) {
        return a->part < b->part ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

port_scan ports_scan(port_list ports) {
    if (ports.count > 1) {
        qsort(ports.items, ports.count, sizeof *ports.items, compare_ports);
    }
    return (port_scan){.ports = ports};
}

bool ports_next_pair(port_scan *scan, const port *pair[2]) {
    for (; scan->first < scan->ports.count; scan->second = ++scan->first) {
        const port *a = &scan->ports.items[scan->first];
        double end = along_line(a) + a->component->capture_range;
        while (++scan->second < scan->ports.count &&
               along_line(&scan->ports.items[scan->second]) <= end) {
            const port *b = &scan->ports.items[scan->second];
            if (a->group != b->group && ports_are_in_range(a, b)) {
                pair[0] = a->group < b->group ? a : b;
                pair[1] = a->group < b->group ? b : a;
                return true;
            }
        }
    }
    return false;
}

void ports_find_clusters(port_list ports, uint32_t *first_of) {
    for (uint32_t i = 0; i < ports.count; i++) {
        first_of[i] = i;
    }
    const port *pair[2];
    for (port_scan scan = ports_scan(ports); ports_next_pair(&scan, pair);) {
        disjoint_join(first_of, (uint32_t)scan.first, (uint32_t)scan.second);
    }
    for (size_t i = 0; i < ports.count; i++) {
        first_of[i] = first_of[first_of[i]];
    }
}
