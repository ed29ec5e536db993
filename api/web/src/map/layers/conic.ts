// An orbit about where its body is now, as a curve to trace.

import { Vector3 } from "three";
import { TAU } from "../model/kepler";
import { Orbit } from "../model/orbit";
import type { Planet } from "../model/system";
import type { Curve, Tracer } from "../paint/tracer";

/** A closed orbit is brightest just behind what is on it, and fades to this. */
const TAIL_STRENGTH = 0.2;
/** An open path in a sphere with no edge is drawn for this many seconds, or this much anomaly. */
const LINE_AHEAD = 3600;
const HYPERBOLA_AHEAD = 2;

const conic = {
  orbit: Orbit.standing(new Vector3(), new Vector3(), 0),
  origin: new Vector3(),
  placeAt(anomaly: number, out: Vector3): Vector3 {
    return this.orbit.placeAt(anomaly, out).add(this.origin);
  },
} satisfies Curve & { origin: Vector3 };

/** Draws all of a closed orbit, or what is left of one that ends at the ground or a sphere's edge. */
export function traceOrbit(tracer: Tracer, orbit: Orbit, planet: Planet, time: number): void {
  conic.orbit = orbit;
  conic.origin = planet.position;
  const now = orbit.anomalyAt(time);
  const turn = orbit.shape === "ellipse" ? TAU * Math.round(now / TAU) : 0;
  const surface = orbit.anomalyLeaving(planet.radius);

  let end = turn + orbit.anomalyLeaving(planet.soi);
  if (surface > 0 && surface < Infinity) {
    if (now < turn) end = turn - surface;
    else if (orbit.shape === "ellipse") end = Math.min(end, turn + TAU - surface);
  }
  if (end < Infinity) {
    if (end > now) tracer.trace(conic, now, end, TAIL_STRENGTH);
  } else if (orbit.shape === "ellipse") {
    tracer.trace(conic, now, now - TAU, TAIL_STRENGTH);
  } else {
    const far = orbit.shape === "line" ? now + LINE_AHEAD : Math.max(now, 0) + HYPERBOLA_AHEAD;
    tracer.trace(conic, now, far, 0);
  }
}
