/* The GNU Scientific Library's Prince-Dormand 8(7) pair, under its own driver. */
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#include "tools/bench/peers/orbits.h"

static const double FIRST_STEP = 1; /* s */

static int rates(double time, const double *values, double *result, void *context) {
    const ode *system = context;
    system->rates(system->context, time, values, result);
    return GSL_SUCCESS;
}

/* Errors are measured against the lengths of the position and the velocity, as ours are. Measured
 * against each component, they would shorten the steps wherever one passes through zero. */
static bool solve(const ode *system, double duration, double *values) {
    double radius = vec3_length((vec3){values[0], values[1], values[2]});
    double speed = vec3_length((vec3){values[3], values[4], values[5]});
    const double scales[] = {radius, radius, radius, speed, speed, speed};
    ode own = *system;
    gsl_odeiv2_system theirs = {rates, NULL, own.count, &own};
    gsl_odeiv2_driver *driver = gsl_odeiv2_driver_alloc_scaled_new(
        &theirs, gsl_odeiv2_step_rk8pd, FIRST_STEP, own.tolerance, 0, 1, 0, scales);
    if (!driver) {
        return false;
    }
    double time = 0;
    int result = gsl_odeiv2_driver_apply(driver, &time, duration, values);
    gsl_odeiv2_driver_free(driver);
    return result == GSL_SUCCESS;
}

ode_solver *const GSL_RK8PD = solve;
