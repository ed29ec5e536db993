#include "tests/support/check.h"

#include <string.h>

void check_near(double got, double want, double tolerance, const char *file, int line) {
    if (got != want && !(fabs(got - want) <= tolerance)) {
        print_error("got %.17g, want %.17g within %g\n", got, want, tolerance);
        _fail(file, line);
    }
}

void check_vec3_near(vec3 got, vec3 want, double tolerance, const char *file, int line) {
    double miss = vec3_distance(got, want);
    if (!(miss <= tolerance)) {
        print_error("got [%.17g, %.17g, %.17g], want [%.17g, %.17g, %.17g]: off by %g, over %g\n",
                    got.x, got.y, got.z, want.x, want.y, want.z, miss, tolerance);
        _fail(file, line);
    }
}

void check_rotation_near(quat got, quat want, double tolerance, const char *file, int line) {
    quat between = quat_multiply(got, quat_inverse(want));
    double angle = 2 * atan2(vec3_length((vec3){between.x, between.y, between.z}), fabs(between.w));
    if (!(angle <= tolerance)) {
        print_error("the rotations are %g rad apart, over %g\n", angle, tolerance);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in: %s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}
