/* Jacobi's solution for a free rigid body, arranged so that no case divides by a small number.
 *
 * Let l be the direction of the angular momentum in the body, and a_i = 1 / I_i. With time scaled
 * by the momentum's size, Euler's equations are dl/dt = l × (a l). Number the principal axes so
 * that 2 is the middle one and l circles 3, and let d_ij = |a_i - a_j|. Then l follows the polhode
 *
 *     l = (A_1 cn u, A_2 sn u, A_3 dn u),    du/dt = ±A_3 sqrt(d_13 d_23),
 *     k² = n n',    n = d_12 / d_23,    n' = A_1² / A_3².
 *
 * This gives two Euler angles, the azimuth and the tilt of l about a pole fixed in the body. The
 * third, the precession about the momentum, grows at
 *
 *     a_1 - (a_1 - a_3) n sn² / (1 + n sn²)      with axis 3 as the pole,
 *     a_3 + (a_1 - a_3) n' sn² / (1 + n' sn²)    with axis 1.
 *
 * We take axis 3 if n ≤ 1, and otherwise axis 1, for which n' < 1. The elliptic integral then has a
 * factor of at most 2, even in a nearly symmetric top where u hardly moves. */
#include "physics/rigid/tumble.h"

#include <float.h>

#include "physics/math/elliptic.h"

/* A component of l below this is taken as zero, so that no square underflows. */
static const double NEGLIGIBLE_COMPONENT = 1e-60;

/* No digit of an angle [rad] means anything long before this; stopping here prevents overflow. */
static const double ANGLE_LIMIT = 1e100;

/* Moments are in units of the middle one. */
typedef struct principal_axis {
    vec3 direction; /* in the principal frame */
    double moment;
    double component; /* of l at the start */
} principal_axis;

typedef struct polhode {
    principal_axis axes[3]; /* 1, 2 and 3: right-handed, with l starting positive along 1 and 3 */
    vec3 amplitudes;
    double aspect;     /* A_2 / A_1, which outlives both in a spin about axis 3 */
    double complement; /* k' */
    double rate;       /* du/dt */
    elliptic_point start;
    bool pole_is_circled;  /* the pole is axis 3 */
    double characteristic; /* n or n' */
} polhode;

/* u, as a point within a quarter period of zero and the whole half periods beyond that. */
typedef struct phase {
    elliptic_point point;
    double half_periods;
} phase;

/* Returns d_ij, accurately even if the moments differ in the last bit. */
static double gap(const principal_axis *i, const principal_axis *j) {
    return fabs(i->moment - j->moment) / i->moment / j->moment;
}

/* Returns how strongly l leans to the axis `outer`. It circles whichever has the greater lean;
 * equal leans are the separatrix, and if both are zero the spin is steady. */
static double lean(const principal_axis *outer, const principal_axis *middle) {
    return gap(outer, middle) * outer->component * outer->component;
}

static void swap_if(bool needed, principal_axis *a, principal_axis *b) {
    if (needed) {
        principal_axis held = *a;
        *a = *b;
        *b = held;
    }
}

/* Numbers and points the axes as a polhode needs them. Returns the middle moment. */
static double choose_axes(principal_axis axes[3], vec3 moments, vec3 l) {
    axes[0] = (principal_axis){{1, 0, 0}, moments.x, l.x};
    axes[1] = (principal_axis){{0, 1, 0}, moments.y, l.y};
    axes[2] = (principal_axis){{0, 0, 1}, moments.z, l.z};
    swap_if(axes[0].moment > axes[1].moment, &axes[0], &axes[1]);
    swap_if(axes[1].moment > axes[2].moment, &axes[1], &axes[2]);
    swap_if(axes[0].moment > axes[1].moment, &axes[0], &axes[1]);

    double middle = axes[1].moment;
    for (int i = 0; i < 3; i++) {
        double size = fabs(axes[i].component);
        axes[i].direction = vec3_scale(copysign(1, axes[i].component), axes[i].direction);
        axes[i].component = size < NEGLIGIBLE_COMPONENT ? 0 : size;
        axes[i].moment /= middle;
    }
    swap_if(lean(&axes[0], &axes[1]) > lean(&axes[2], &axes[1]), &axes[0], &axes[2]);
    vec3 right_handed = vec3_cross(axes[2].direction, axes[0].direction);
    axes[1].component *= vec3_dot(right_handed, axes[1].direction);
    axes[1].direction = right_handed;
    return middle;
}

/* Fills in the rest of `path` from its axes. The spin must not be steady. */
static void fit_polhode(polhode *path) {
    const principal_axis *one = &path->axes[0], *two = &path->axes[1], *three = &path->axes[2];
    double d12 = gap(one, two), d23 = gap(two, three), d13 = d12 + d23;
    path->aspect = sqrt(d13 / d23);
    double a1 = hypot(one->component, two->component / path->aspect);
    double a3 = hypot(three->component, two->component * sqrt(d12 / d13));
    path->amplitudes = (vec3){a1, a1 * path->aspect, a3};
    path->rate = copysign(a3 * d23 * path->aspect, three->moment - one->moment);
    path->start = a1 > 0 ? (elliptic_point){two->component / path->amplitudes.y,
                                            one->component / a1, three->component / a3}
                         : (elliptic_point){0, 1, 1};

    /* The separatrix has no period. A path nearer to it than round-off stands in for it. */
    double margin = fmax(1 - lean(one, two) / lean(three, two), DBL_EPSILON * DBL_EPSILON);
    path->complement = path->start.dn * sqrt(margin);
    path->pole_is_circled = d12 <= d23;
    path->characteristic = path->pole_is_circled ? d12 / d23 : (a1 / a3) * (a1 / a3);
}

static elliptic_point quarter_point(const polhode *path) {
    return (elliptic_point){1, 0, path->complement};
}

static phase phase_at(const polhode *path, double time) {
    double half_period = 2 * elliptic_argument(quarter_point(path));
    double u = elliptic_argument(path->start) + path->rate * time;
    double rest = remainder(u, half_period);
    return (phase){elliptic_functions(rest, path->complement), round((u - rest) / half_period)};
}

/* Returns the angle [rad] turned about the momentum by `time`, when u has reached `end`. */
static double precession(const polhode *path, phase end, double time) {
    double n = path->characteristic;
    double integral = elliptic_third_kind(end.point, n) - elliptic_third_kind(path->start, n);
    if (end.half_periods != 0) {
        integral += 2 * end.half_periods * elliptic_third_kind(quarter_point(path), n);
    }
    const principal_axis *one = &path->axes[0], *three = &path->axes[2];
    double swing = n * gap(one, three) / fabs(path->rate) * integral;
    return path->pole_is_circled ? time / one->moment - swing : time / three->moment + swing;
}

/* Returns the turn, continuous in u, that takes l onto the pole. */
static quat onto_pole(const polhode *path, phase at) {
    elliptic_point p = at.point;
    vec3 l = {path->amplitudes.x * p.cn, path->amplitudes.y * p.sn, path->amplitudes.z * p.dn};
    vec3 one = path->axes[0].direction, two = path->axes[1].direction;
    vec3 three = path->axes[2].direction;
    if (path->pole_is_circled) {
        /* Each half period adds half a turn, and a quaternion repeats after two whole ones. */
        double azimuth = atan2(path->aspect * p.sn, p.cn) + PI * fmod(at.half_periods, 4);
        double tilt = atan2(hypot(l.x, l.y), l.z);
        return quat_multiply(quat_about(two, -tilt), quat_about(three, -azimuth));
    }
    double sign = fmod(at.half_periods, 2) == 0 ? 1 : -1;
    double azimuth = atan2(l.z, sign * l.y), tilt = atan2(hypot(l.y, l.z), sign * l.x);
    return quat_multiply(quat_about(three, -tilt), quat_about(one, -azimuth));
}

/* Returns the turn, in the principal frame, that the body has made by `time`. */
static quat polhode_turn(const polhode *path, double time) {
    phase start = {path->start, 0}, end = phase_at(path, time);
    vec3 pole = path->axes[path->pole_is_circled ? 2 : 0].direction;
    quat precessed =
        quat_multiply(quat_about(pole, precession(path, end, time)), onto_pole(path, end));
    return quat_multiply(quat_inverse(onto_pole(path, start)), precessed);
}

quat tumble_rotation(const principal_inertia *inertia, quat rotation, vec3 angular_momentum,
                     double elapsed) {
    if (elapsed == 0 || vec3_is_zero(angular_momentum)) {
        return rotation;
    }
    /* Scaling by the greatest component first lets any finite momentum be squared. */
    vec3 m = angular_momentum;
    double scale = fmax(fabs(m.x), fmax(fabs(m.y), fabs(m.z)));
    vec3 scaled = {m.x / scale, m.y / scale, m.z / scale};
    vec3 l = vec3_unit(quat_unrotate(inertia->frame, quat_unrotate(rotation, scaled)));

    polhode path;
    double middle = choose_axes(path.axes, inertia->moments, l);
    double time = scale / middle * vec3_length(scaled) * elapsed;
    time = copysign(fmin(fabs(time), ANGLE_LIMIT), time);

    quat turn;
    if (lean(&path.axes[2], &path.axes[1]) == 0) {
        turn = quat_about(l, time);
    } else {
        fit_polhode(&path);
        turn = polhode_turn(&path, time);
    }
    vec3 part = quat_rotate(inertia->frame, (vec3){turn.x, turn.y, turn.z});
    return quat_normalise(quat_multiply(rotation, (quat){part.x, part.y, part.z, turn.w}));
}
