/* With β = gm/a and the functions Gₖ = sᵏ cₖ(βs²), an orbit that leaves an apsis at distance q has
 *
 *     t = q s + gm e G₃      r = q + gm e G₂      x = q - gm G₂      y = h G₁
 *
 * and the same holds from apoapsis with e negated. Working from the nearer apsis keeps the relative
 * accuracy of a slow velocity at the top of a nearly radial orbit. */
#include "physics/orbit/universal.h"

#include "physics/orbit/shape.h"
#include "physics/orbit/stumpff.h"

/* Halley's method triples its digits, so after a step this small none is left to gain. */
static const double CONVERGED = 1e-6;
enum { ITERATION_LIMIT = 16 };

/* At the centre a radial orbit has no finite speed; it is shown this long [s] afterwards. */
static const double REBOUND_DELAY = 1e-60;

typedef struct apsis {
    double distance;
    double pull; /* gm e, negated at apoapsis */
    double binding;
} apsis;

typedef struct universal_functions {
    double g0, g1, g2, g3;
} universal_functions;

static apsis apsis_of(const conic *orbit, bool from_apoapsis) {
    double pull = orbit->gm * orbit->eccentricity;
    return from_apoapsis ? (apsis){conic_apoapsis(orbit), -pull, conic_binding(orbit)}
                         : (apsis){orbit->periapsis, pull, conic_binding(orbit)};
}

static universal_functions functions_at(double binding, double s) {
    double z = binding * s * s;
    if (z < -PI * PI) {
        double root = sqrt(-binding);
        double growth = exp(root * fabs(s));
        double g0 = (growth + 1 / growth) / 2;
        double g1 = copysign(growth - 1 / growth, s) / (2 * root);
        return (universal_functions){g0, g1, (1 - g0) / binding, (s - g1) / binding};
    }
    double g2 = s * s * stumpff(2, STUMPFF_HALF_TURN, z);
    double g3 = s * s * s * stumpff(3, STUMPFF_HALF_TURN, z);
    return (universal_functions){1 - binding * g2, s - binding * g3, g2, g3};
}

double universal_time(const conic *orbit, bool from_apoapsis, double anomaly) {
    apsis from = apsis_of(orbit, from_apoapsis);
    return from.distance * anomaly + from.pull * functions_at(from.binding, anomaly).g3;
}

state_vector universal_in_plane(const conic *orbit, bool from_apoapsis, double anomaly) {
    apsis from = apsis_of(orbit, from_apoapsis);
    universal_functions at = functions_at(from.binding, anomaly);
    double gm = orbit->gm;
    double momentum = sqrt(gm * orbit->periapsis * (1 + orbit->eccentricity));
    double radius = from.distance + from.pull * at.g2;
    double side = from_apoapsis ? -1 : 1;
    return (state_vector){vec3_scale(side, (vec3){from.distance - gm * at.g2, momentum * at.g1, 0}),
                          vec3_scale(side / radius, (vec3){-gm * at.g1, momentum * at.g0, 0})};
}

/* Returns an anomaly within about a tenth of the one that is `time` ≥ 0 after the apsis. */
static double first_guess(apsis from, double time) {
    if (from.pull < 0) {
        return time / from.distance;
    }
    /* The parabola's answer, s³ + 3ps = 2r, by Cardano's formula in a form that does not cancel. */
    double p = 2 * from.distance / from.pull;
    double r = 3 * time / from.pull;
    double root = cbrt(r + hypot(r, p * sqrt(p)));
    double s = 2 * r / (root * root + p + (p / root) * (p / root));
    if (from.binding >= 0) {
        return s;
    }
    /* That overshoots a hyperbola's. One turn of sinh H = (M + H)/e brings it close. */
    double rate = sqrt(-from.binding);
    return asinh(rate * (s + from.binding * (from.distance * s - time) / from.pull)) / rate;
}

static double solve_anomaly(apsis from, double time) {
    double s = first_guess(from, time);
    for (int i = 0; i < ITERATION_LIMIT; i++) {
        universal_functions at = functions_at(from.binding, s);
        double radius = from.distance + from.pull * at.g2;
        double newton = (time - from.distance * s - from.pull * at.g3) / radius;
        double step = newton / (1 + newton * from.pull * at.g1 / (2 * radius));
        s += step;
        if (fabs(step) <= CONVERGED * s) {
            break;
        }
    }
    return s;
}

static vec3 from_plane(const conic *orbit, vec3 v) {
    return vec3_add_scaled(vec3_scale(v.x, orbit->major), v.y, orbit->minor);
}

state_vector universal_state_at(const conic *orbit, double time) {
    long double since = conic_since_apsis(orbit, time);
    bool from_apoapsis = orbit->from_apoapsis;
    long double half_turns = 2 * since * conic_frequency(orbit);
    if (conic_is_periodic(orbit) && fabsl(half_turns) > 0.5) {
        long double whole = rintl(half_turns);
        since = (half_turns - whole) / (2 * conic_frequency(orbit));
        from_apoapsis ^= rintl(whole / 2) != whole / 2;
    }
    double anomaly =
        solve_anomaly(apsis_of(orbit, from_apoapsis), fmax(fabs((double)since), REBOUND_DELAY));
    state_vector state = universal_in_plane(orbit, from_apoapsis, copysign(anomaly, (double)since));
    return (state_vector){from_plane(orbit, state.position), from_plane(orbit, state.velocity)};
}
