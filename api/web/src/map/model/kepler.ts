// Kepler's equation. Both solvers hold for an eccentricity of exactly 1, which a straight fall has.

export const TAU = 2 * Math.PI;

const MOST_ITERATIONS = 60;
/** Newton's method squares the error, so a step this small, relatively, leaves only round-off. */
const LAST_STEP = 1e-8;

/** The eccentric anomaly of an ellipse, on the same turn as `mean`. */
export function eccentricAnomaly(mean: number, eccentricity: number): number {
  const turns = TAU * Math.round(mean / TAU);
  const goal = Math.abs(mean - turns);
  if (goal === 0 || eccentricity === 0) return mean;
  // Each of these lies above the root of a convex function, so no step overshoots.
  let anomaly = Math.min(goal + eccentricity, Math.PI);
  if (eccentricity > 0.8) anomaly = Math.min(anomaly, Math.cbrt(12 * goal));
  for (let i = 0; i < MOST_ITERATIONS; i++) {
    const excess = anomaly - eccentricity * Math.sin(anomaly) - goal;
    const step = excess / (1 - eccentricity * Math.cos(anomaly));
    if (!(step > 0)) break;
    anomaly -= step;
    if (step < LAST_STEP * anomaly) break;
  }
  return turns + Math.sign(mean - turns) * anomaly;
}

export function hyperbolicAnomaly(mean: number, eccentricity: number): number {
  const goal = Math.abs(mean);
  if (goal === 0) return 0;
  // The cube root lies above the root, and so does its image under the equation.
  let anomaly = Math.asinh((goal + Math.cbrt(6 * goal)) / eccentricity);
  for (let i = 0; i < MOST_ITERATIONS; i++) {
    const excess = eccentricity * Math.sinh(anomaly) - anomaly - goal;
    const step = excess / (eccentricity * Math.cosh(anomaly) - 1);
    if (!(step > 0)) break;
    anomaly -= step;
    if (step < LAST_STEP * anomaly) break;
  }
  return Math.sign(mean) * anomaly;
}
