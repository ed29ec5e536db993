// Turns curves into strokes: short ones near the eye and long ones far from it, so that a curve
// looks smooth and passes through its vessel at any zoom.

import { Vector3 } from "three";
import type { Eye } from "../eye";
import { TAU } from "../model/kepler";
import type { Orbit } from "../model/orbit";
import type { Strokes } from "./strokes";

export interface Curve {
  /** The conic that it follows, more or less. */
  readonly orbit: Orbit;
  /** From the root body. */
  placeAt(anomaly: number, out: Vector3): Vector3;
}

/** How far a stroke may stray from its curve, in pixels. */
const TOLERANCE = 0.15;
const LONGEST_STEP = 0.12;
const MOST_STEPS = 1024;
const DASHES = 60;

const place = new Vector3();
const local = new Vector3();
const centre = new Vector3();
const across = new Vector3();
const upward = new Vector3();

export class Tracer {
  constructor(
    private readonly eye: Eye,
    readonly strokes: Strokes,
  ) {}

  /** Goes either way between two anomalies, and fades to `lastStrength`. */
  trace(curve: Curve, from: number, to: number, lastStrength: number): void {
    const span = Math.abs(to - from);
    this.strokes.moveTo(curve.placeAt(from, place));
    const { opacity } = this.strokes;
    let done = 0;
    for (let steps = 1; done < span && steps <= MOST_STEPS; steps++) {
      const step = this.stepFrom(curve.orbit, from + Math.sign(to - from) * done);
      done = Math.min(span, done + step);
      curve.placeAt(from + Math.sign(to - from) * done, place);
      this.strokes.opacity = opacity * (1 + ((lastStrength - 1) * done) / span);
      this.strokes.lineTo(place);
    }
  }

  /** The dashed outline of a sphere that the eye is outside. */
  outline(middle: Vector3, radius: number): void {
    const { eye, strokes } = this;
    const squared = 1 - radius ** 2 / eye.position.distanceToSquared(middle);
    if (squared <= 0) return;
    const rim = radius * Math.sqrt(squared);
    local.subVectors(middle, eye.position);
    centre.copy(eye.position).addScaledVector(local, squared);
    across.crossVectors(local, eye.up).setLength(rim);
    upward.crossVectors(across, local).setLength(rim);
    const dashes = Math.min(DASHES, Math.ceil(eye.pixels(radius, middle)));
    for (let end = 0; end < 2 * dashes; end++) {
      const angle = (TAU * end) / (2 * dashes);
      place.copy(centre).addScaledVector(across, Math.cos(angle));
      place.addScaledVector(upward, Math.sin(angle));
      if (end % 2 === 0) strokes.moveTo(place);
      else strokes.lineTo(place);
    }
  }

  /** A chord of angle x strays by bend·x²/8. No step goes more than half way to the eye. */
  private stepFrom(orbit: Orbit, anomaly: number): number {
    if (orbit.shape === "line") return Infinity;
    const range = place.distanceTo(this.eye.position);
    const bend = orbit.placeAt(anomaly, local).distanceTo(orbit.centre);
    const smooth = Math.sqrt((8 * TOLERANCE * range) / (this.eye.focal * bend));
    const speed = Math.max(bend, orbit.major.length(), orbit.minor.length());
    return Math.min(LONGEST_STEP, smooth, Math.max(range / (2 * speed), smooth / 64));
  }
}
