/* cmocka, and assertions that compare numbers within a tolerance and print both sides in full. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "physics/math/quaternion.h"

#define assert_near(got, want, tolerance) check_near(got, want, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(...) check_vec3_near(__VA_ARGS__, __FILE__, __LINE__)
#define assert_rotation_near(...) check_rotation_near(__VA_ARGS__, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double got, double want, double tolerance, const char *file, int line);
void check_vec3_near(vec3 got, vec3 want, double tolerance, const char *file, int line);

/* `tolerance` is the angle [rad] of the turn from one to the other. */
void check_rotation_near(quat got, quat want, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
