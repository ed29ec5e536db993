// The service's elements, which are about a body's equator, as an orbit in inertial axes.

import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import type { Body, Elements } from "../../api/records";
import { eccentricAnomaly, hyperbolicAnomaly } from "./kepler";
import { Orbit } from "./orbit";

/** A plane's axes, with x along its ascending node. */
function planeOf(node: number, tilt: number): Quaternion {
  return new Quaternion().setFromEuler(new Euler(tilt, 0, node, "ZXY"));
}

function equatorOf(body: Body): Quaternion {
  const [x, y, z] = body.pole ?? [0, 0, 1];
  return planeOf(x === 0 && y === 0 ? 0 : Math.atan2(x, -y), Math.atan2(Math.hypot(x, y), z));
}

/** Null for an exact parabola, whose elements have no size. */
export function orbitFromElements(body: Body, elements: Elements, time: number): Orbit | null {
  const { semi_major_axis: axis, eccentricity } = elements;
  if (axis === null) return null;
  const radians = MathUtils.degToRad;
  const closed = axis > 0;
  const solve = closed ? eccentricAnomaly : hyperbolicAnomaly;
  const anomaly = solve(radians(elements.mean_anomaly_deg), eccentricity);
  const cosine = closed ? Math.cos(anomaly) : Math.cosh(anomaly);
  const sine = closed ? Math.sin(anomaly) : Math.sinh(anomaly);
  const flatness = Math.sqrt(Math.abs(1 - eccentricity ** 2));

  const position = new Vector3(axis * (cosine - eccentricity), Math.abs(axis) * flatness * sine, 0);
  const speed = Math.sqrt(body.gm * Math.abs(axis)) / position.length();
  const velocity = new Vector3(-speed * sine, speed * flatness * cosine, 0);
  const axes = equatorOf(body)
    .multiply(planeOf(radians(elements.ascending_node_deg), radians(elements.inclination_deg)))
    .multiply(planeOf(radians(elements.periapsis_argument_deg), 0));
  position.applyQuaternion(axes);
  return Orbit.coasting(body.gm, position, velocity.applyQuaternion(axes), time);
}
