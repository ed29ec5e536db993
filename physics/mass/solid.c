/* One row of KINDS for each kind of solid: its mass properties at unit density, its support
 * function, its reach and its surface. */
#include "physics/mass/solid.h"

/* Returns a solid of revolution about z, from its squared radii of gyration. */
static mass_properties revolved(double volume, double across, double along) {
    return (mass_properties){.mass = volume,
                             .inertia =
                                 mat3_diagonal(vec3_scale(volume, (vec3){across, across, along}))};
}

static mass_properties box_mass(const solid *box) {
    vec3 s = box->size;
    double volume = s.x * s.y * s.z;
    vec3 moments = {volume * (s.y * s.y + s.z * s.z) / 12, volume * (s.x * s.x + s.z * s.z) / 12,
                    volume * (s.x * s.x + s.y * s.y) / 12};
    return (mass_properties){.mass = volume, .inertia = mat3_diagonal(moments)};
}

static double box_extent(const solid *box, vec3 direction) {
    return vec3_dot(box->size, (vec3){fabs(direction.x), fabs(direction.y), fabs(direction.z)}) / 2;
}

static double box_reach(const solid *box) {
    return vec3_length(box->size) / 2;
}

static double box_surface(const solid *box) {
    vec3 s = box->size;
    return 2 * (s.x * s.y + s.y * s.z + s.z * s.x);
}

static mass_properties sphere_mass(const solid *sphere) {
    double r = sphere->radius;
    return revolved(4 * PI * r * r * r / 3, 2 * r * r / 5, 2 * r * r / 5);
}

static double sphere_extent(const solid *sphere, vec3 direction) {
    (void)direction;
    return sphere->radius;
}

static double sphere_reach(const solid *sphere) {
    return sphere->radius;
}

static double sphere_surface(const solid *sphere) {
    return 2 * TAU * sphere->radius * sphere->radius;
}

static mass_properties cylinder_mass(const solid *cylinder) {
    double r = cylinder->radius, h = cylinder->height;
    return revolved(PI * r * r * h, r * r / 4 + h * h / 12, r * r / 2);
}

static double cylinder_extent(const solid *cylinder, vec3 direction) {
    return cylinder->radius * hypot(direction.x, direction.y) +
           cylinder->height / 2 * fabs(direction.z);
}

static double rim_reach(const solid *shape) {
    return hypot(shape->radius, shape->height / 2);
}

static double cylinder_surface(const solid *cylinder) {
    return TAU * cylinder->radius * (cylinder->radius + cylinder->height);
}

static mass_properties capsule_mass(const solid *capsule) {
    /* The caps are a sphere's halves, each with its centre 3r/8 out, moved h/2 further out. */
    double r = capsule->radius, h = capsule->height;
    mass_properties pieces[2] = {sphere_mass(capsule), cylinder_mass(capsule)};
    double moved = pieces[0].mass * (h * h / 4 + 3 * r * h / 8);
    pieces[0].inertia.x.x += moved;
    pieces[0].inertia.y.y += moved;
    return mass_sum(pieces, 2);
}

static double capsule_extent(const solid *capsule, vec3 direction) {
    return capsule->radius + capsule->height / 2 * fabs(direction.z);
}

static double capsule_reach(const solid *capsule) {
    return capsule->radius + capsule->height / 2;
}

static double capsule_surface(const solid *capsule) {
    return TAU * capsule->radius * (2 * capsule->radius + capsule->height);
}

static mass_properties cone_mass(const solid *cone) {
    double r = cone->radius, h = cone->height;
    mass_properties result =
        revolved(PI * r * r * h / 3, 3 * r * r / 20 + 3 * h * h / 80, 3 * r * r / 10);
    result.center.z = -h / 4;
    return result;
}

static double cone_extent(const solid *cone, vec3 direction) {
    double apex = cone->height / 2 * direction.z;
    return fmax(apex, cone->radius * hypot(direction.x, direction.y) - apex);
}

static double cone_surface(const solid *cone) {
    return PI * cone->radius * (cone->radius + hypot(cone->radius, cone->height));
}

/* The tetrahedron between a triangle and an apex. Those of a closed mesh, signed by their winding,
 * add up to its solid wherever the apex is. */
typedef struct tetrahedron {
    vec3 corners[3];    /* from the apex */
    vec3 sum;           /* of the corners */
    double determinant; /* six times the signed volume */
} tetrahedron;

static tetrahedron tetrahedron_on(const solid *mesh, size_t index, vec3 apex) {
    const uint32_t *corners = mesh->triangles[index].corners;
    vec3 a = vec3_subtract(mesh->vertices[corners[0]], apex);
    vec3 b = vec3_subtract(mesh->vertices[corners[1]], apex);
    vec3 c = vec3_subtract(mesh->vertices[corners[2]], apex);
    vec3 normal = vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a));
    return (tetrahedron){{a, b, c}, vec3_add(vec3_add(a, b), c), vec3_dot(a, normal)};
}

/* Returns the integral of r rᵀ over the mesh, with r taken from `center`, signed by the winding. */
static mat3 mesh_second_moment(const solid *mesh, vec3 center) {
    mat3 total = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        tetrahedron piece = tetrahedron_on(mesh, i, center);
        mat3 squares = mat3_outer(piece.sum, piece.sum);
        for (int corner = 0; corner < 3; corner++) {
            squares = mat3_add(squares, mat3_outer(piece.corners[corner], piece.corners[corner]));
        }
        total = mat3_add(total, mat3_scale(piece.determinant, squares));
    }
    return mat3_scale(1.0 / 120, total);
}

static mass_properties mesh_mass(const solid *mesh) {
    /* An apex on the mesh, and then at its centre, keeps the origin's distance out of the sums. */
    vec3 apex = mesh->vertices[mesh->triangles[0].corners[0]], moment = {0, 0, 0};
    double determinant = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        tetrahedron piece = tetrahedron_on(mesh, i, apex);
        determinant += piece.determinant;
        moment = vec3_add_scaled(moment, piece.determinant, piece.sum);
    }
    vec3 center = vec3_add_scaled(apex, 1 / (4 * determinant), moment);
    mat3 s = mat3_scale(copysign(1, determinant), mesh_second_moment(mesh, center));
    mat3 inertia = {{s.y.y + s.z.z, -s.x.y, -s.x.z},
                    {-s.x.y, s.x.x + s.z.z, -s.y.z},
                    {-s.x.z, -s.y.z, s.x.x + s.y.y}};
    return (mass_properties){fabs(determinant) / 6, center, inertia};
}

static double mesh_extent(const solid *mesh, vec3 direction) {
    double extent = -INFINITY;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        extent = fmax(extent, vec3_dot(mesh->vertices[i], direction));
    }
    return extent;
}

static double mesh_reach(const solid *mesh) {
    double reach = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        reach = fmax(reach, vec3_length(mesh->vertices[i]));
    }
    return reach;
}

static double mesh_surface(const solid *mesh) {
    double surface = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        /* With the apex on the first corner, the other two are the edges from it. */
        tetrahedron flat = tetrahedron_on(mesh, i, mesh->vertices[mesh->triangles[i].corners[0]]);
        surface += vec3_length(vec3_cross(flat.corners[1], flat.corners[2])) / 2;
    }
    return surface;
}

static const struct {
    mass_properties (*mass)(const solid *);
    double (*extent)(const solid *, vec3);
    double (*reach)(const solid *);
    double (*surface)(const solid *);
} KINDS[] = {
    [SOLID_BOX] = {box_mass, box_extent, box_reach, box_surface},
    [SOLID_SPHERE] = {sphere_mass, sphere_extent, sphere_reach, sphere_surface},
    [SOLID_CYLINDER] = {cylinder_mass, cylinder_extent, rim_reach, cylinder_surface},
    [SOLID_CAPSULE] = {capsule_mass, capsule_extent, capsule_reach, capsule_surface},
    [SOLID_CONE] = {cone_mass, cone_extent, rim_reach, cone_surface},
    [SOLID_MESH] = {mesh_mass, mesh_extent, mesh_reach, mesh_surface},
};

mass_properties solid_mass(const solid *shape, double density) {
    mass_properties unit = KINDS[shape->kind].mass(shape);
    return (mass_properties){density * unit.mass, unit.center, mat3_scale(density, unit.inertia)};
}

double solid_extent(const solid *shape, vec3 direction) {
    return KINDS[shape->kind].extent(shape, direction);
}

double solid_reach(const solid *shape) {
    return KINDS[shape->kind].reach(shape);
}

double solid_mean_area(const solid *shape) {
    return KINDS[shape->kind].surface(shape) / 4;
}
