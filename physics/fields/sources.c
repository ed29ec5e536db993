#include "physics/fields/sources.h"

static double reach(double core, vec3 offset) {
    return fmax(vec3_length(offset), core);
}

static mat3 isotropic(double value) {
    return mat3_diagonal((vec3){value, value, value});
}

double point_scalar(point_source source, vec3 offset) {
    return source.strength / pow(reach(source.core, offset), source.falloff);
}

vec3 point_vector(point_source source, vec3 offset) {
    return vec3_scale(point_scalar(source, offset) / reach(source.core, offset), offset);
}

mat3 point_gradient(point_source source, vec3 offset) {
    double r = reach(source.core, offset);
    double along = r > source.core ? -(source.falloff + 1) / (r * r) : 0;
    return mat3_scale(point_scalar(source, offset) / r,
                      mat3_add(isotropic(1), mat3_scale(along, mat3_outer(offset, offset))));
}

double dipole_scalar(dipole_source source, vec3 offset) {
    double r = reach(source.core, offset);
    return vec3_dot(source.moment, offset) / (r * r * r);
}

vec3 dipole_vector(dipole_source source, vec3 offset) {
    double r = reach(source.core, offset);
    vec3 u = vec3_scale(1 / r, offset);
    vec3 shape = vec3_subtract(vec3_scale(3 * vec3_dot(source.moment, u), u), source.moment);
    return vec3_scale(1 / (r * r * r), shape);
}

mat3 dipole_gradient(dipole_source source, vec3 offset) {
    double r = reach(source.core, offset);
    vec3 u = vec3_scale(1 / r, offset);
    double along = vec3_dot(source.moment, u);
    mat3 shape = mat3_add(isotropic(along), mat3_outer(u, source.moment));
    if (r > source.core) {
        shape = mat3_add(shape, mat3_outer(vec3_add_scaled(source.moment, -5 * along, u), u));
    }
    return mat3_scale(3 / (r * r * r * r), shape);
}
