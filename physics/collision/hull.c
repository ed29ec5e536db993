#include "physics/collision/hull.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include <libqhull_r/qhull_ra.h>

/* Q9 adds the furthest point first, and TA stops at 60 beyond the first tetrahedron. C- merges
 * faces that are flat to about single precision, in which most meshes were once stored. */
#define QHULL_OPTIONS "qhull Q9 TA60 C-1e-6 Pp"

enum { MESSAGE_ROOM = 256 };

/* What qhull is given is stretched to fill a cube, so that no size or thinness troubles it. */
typedef struct cloud {
    const vec3 *points;
    vec3 middle, half_size;
    coordT *stretched;
} cloud;

static uint32_t index_of(const vertexT *const *known, uint32_t count, const vertexT *vertex) {
    uint32_t index = 0;
    while (index < count && known[index] != vertex) {
        index++;
    }
    return index;
}

/* Finds the normal by Newell's method, and winds the corners to agree with `outward`. */
static bool orient_face(hull *built, hull_face *face, vec3 outward) {
    uint8_t *corners = built->corners + face->first;
    vec3 origin = built->vertices[corners[0]], area = {0, 0, 0};
    for (int i = 2; i < face->count; i++) {
        area = vec3_add(area, vec3_cross(vec3_subtract(built->vertices[corners[i - 1]], origin),
                                         vec3_subtract(built->vertices[corners[i]], origin)));
    }
    double sense = vec3_dot(area, outward);
    for (int i = 0, j = face->count - 1; sense < 0 && i < j; i++, j--) {
        uint8_t corner = corners[i];
        corners[i] = corners[j];
        corners[j] = corner;
    }
    face->normal = vec3_scale(copysign(1, sense), vec3_unit(area));
    return sense != 0;
}

static bool copy_face(qhT *qh, facetT *facet, const vertexT *const *known, vec3 half_size,
                      hull *built) {
    const hull_face *last = built->face_count ? &built->faces[built->face_count - 1] : NULL;
    hull_face face = {.first = (uint16_t)(last ? last->first + last->count : 0)};
    setT *ring = qh_facet3vertex(qh, facet);
    int count = qh_setsize(qh, ring);
    bool fits = built->face_count < MOST_HULL_FACES && count >= 3 && count <= MOST_HULL_VERTICES &&
                face.first + count <= MOST_HULL_CORNERS;
    for (; fits && face.count < count; face.count++) {
        uint32_t index = index_of(known, built->vertex_count, SETelem_(ring, face.count));
        built->corners[face.first + face.count] = (uint8_t)index;
        face.vertices |= UINT64_C(1) << index % MOST_HULL_VERTICES;
        fits = index < built->vertex_count;
    }
    qh_settempfree(qh, &ring);
    vec3 outward = {facet->normal[0] / half_size.x, facet->normal[1] / half_size.y,
                    facet->normal[2] / half_size.z};
    if (!fits || !orient_face(built, &face, outward)) {
        return false;
    }
    built->faces[built->face_count++] = face;
    return true;
}

static bool copy_hull(qhT *qh, const cloud *given, hull *built) {
    const vertexT *known[MOST_HULL_VERTICES];
    built->vertex_count = built->face_count = 0;
    for (const vertexT *vertex = qh->vertex_list; vertex->next; vertex = vertex->next) {
        if (built->vertex_count == MOST_HULL_VERTICES) {
            return false;
        }
        known[built->vertex_count] = vertex;
        built->vertices[built->vertex_count++] =
            vec3_subtract(given->points[qh_pointid(qh, vertex->point)], given->middle);
    }
    for (facetT *facet = qh->facet_list; facet->next; facet = facet->next) {
        if (!copy_face(qh, facet, known, given->half_size, built)) {
            return false;
        }
    }
    return true;
}

/* qhull reports an error by a long jump, and ends the process if it has nowhere to jump to. */
static hull_outcome copy_guarded(qhT *qh, const cloud *given, hull *built) {
    if (setjmp(qh->errexit)) {
        return HULL_REFUSED;
    }
    qh->NOerrexit = False;
    return copy_hull(qh, given, built) ? HULL_BUILT : HULL_REFUSED;
}

static hull_outcome run_qhull(const cloud *given, int count, FILE *messages, hull *built) {
    qhT qh;
    char options[] = QHULL_OPTIONS;
    qh_zero(&qh, messages);
    int failure = qh_new_qhull(&qh, 3, count, given->stretched, False, options, NULL, messages);
    hull_outcome outcome = failure == qh_ERRmem ? HULL_NO_MEMORY : HULL_REFUSED;
    if (!failure) {
        outcome = copy_guarded(&qh, given, built);
    }
    int blocks_left = 0, bytes_left = 0;
    qh.NOerrexit = True;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &blocks_left, &bytes_left);
    return outcome;
}

hull_outcome hull_build(const vec3 *points, size_t count, vec3 middle, vec3 half_size,
                        hull *built) {
    if (count < 4 || count > INT_MAX / 3 || !(half_size.x * half_size.y * half_size.z > 0)) {
        return HULL_REFUSED;
    }
    char unread[MESSAGE_ROOM];
    FILE *messages = fmemopen(unread, sizeof unread, "w");
    cloud given = {points, middle, half_size, malloc(3 * count * sizeof(coordT))};
    hull_outcome outcome = HULL_NO_MEMORY;
    if (messages && given.stretched) {
        for (size_t i = 0; i < count; i++) {
            given.stretched[3 * i] = (points[i].x - middle.x) / half_size.x;
            given.stretched[3 * i + 1] = (points[i].y - middle.y) / half_size.y;
            given.stretched[3 * i + 2] = (points[i].z - middle.z) / half_size.z;
        }
        outcome = run_qhull(&given, (int)count, messages, built);
    }
    if (messages) {
        fclose(messages);
    }
    free(given.stretched);
    return outcome;
}

uint32_t hull_furthest(const hull *shape, vec3 direction) {
    uint32_t furthest = 0;
    double most = -INFINITY;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        double along = vec3_dot(shape->vertices[i], direction);
        if (along > most) {
            most = along;
            furthest = i;
        }
    }
    return furthest;
}
