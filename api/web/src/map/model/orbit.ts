// How one thing moves about its body between two fetches. three's vectors hold doubles.

import { Vector3 } from "three";
import { eccentricAnomaly, hyperbolicAnomaly, TAU } from "./kepler";

type Shape = "ellipse" | "hyperbola" | "line";

/** A parabola is taken for a conic whose axis is the present radius over this. */
const LEAST_BINDING = 1e-8;

/**
 * The place at an anomaly x is `centre + major·cos x + minor·sin x` on an ellipse, the same with
 * cosh and sinh on a hyperbola, and `centre + minor·x` on a line.
 */
export class Orbit {
  readonly centre = new Vector3();
  readonly major = new Vector3();
  readonly minor = new Vector3();
  shape: Shape = "line";
  eccentricity = 0;
  /** Of the mean anomaly, a second. */
  private rate = 1;
  private meanAtEpoch = 0;

  private constructor(private readonly epoch: number) {}

  /** Free fall, which is a straight line where `gm` is 0. */
  static coasting(gm: number, position: Vector3, velocity: Vector3, time: number): Orbit {
    const orbit = new Orbit(time);
    if (gm > 0 && position.lengthSq() > 0) {
      orbit.fitConic(gm, position, velocity);
    } else {
      orbit.centre.copy(position);
      orbit.minor.copy(velocity);
    }
    return orbit;
  }

  /** Carried round by the ground. */
  static standing(spin: Vector3, position: Vector3, time: number): Orbit {
    const orbit = new Orbit(time);
    orbit.centre.copy(position);
    if (spin.lengthSq() > 0) {
      orbit.shape = "ellipse";
      orbit.rate = spin.length();
      orbit.centre.projectOnVector(spin);
      orbit.major.subVectors(position, orbit.centre);
      orbit.minor.crossVectors(spin, position).divideScalar(orbit.rate);
    }
    return orbit;
  }

  get period(): number {
    return this.shape === "ellipse" ? TAU / this.rate : Infinity;
  }

  /** The greatest distance from the body. */
  get reach(): number {
    return this.shape === "ellipse" ? this.centre.length() + this.major.length() : Infinity;
  }

  anomalyAt(time: number): number {
    const mean = this.meanAtEpoch + this.rate * (time - this.epoch);
    if (this.shape === "ellipse") return eccentricAnomaly(mean, this.eccentricity);
    return this.shape === "hyperbola" ? hyperbolicAnomaly(mean, this.eccentricity) : mean;
  }

  timeAt(anomaly: number): number {
    return this.epoch + (this.meanAt(anomaly) - this.meanAtEpoch) / this.rate;
  }

  placeAt(anomaly: number, out: Vector3): Vector3 {
    let along = 0;
    let across = anomaly;
    if (this.shape === "ellipse") {
      along = Math.cos(anomaly);
      across = Math.sin(anomaly);
    } else if (this.shape === "hyperbola") {
      along = Math.cosh(anomaly);
      across = Math.sinh(anomaly);
    }
    const { centre, major, minor } = this;
    out.x = centre.x + major.x * along + minor.x * across;
    out.y = centre.y + major.y * along + minor.y * across;
    out.z = centre.z + major.z * along + minor.z * across;
    return out;
  }

  positionAt(time: number, out: Vector3): Vector3 {
    return this.placeAt(this.anomalyAt(time), out);
  }

  /** The anomaly at which a conic climbs through `radius`, or Infinity if it never does. */
  anomalyLeaving(radius: number): number {
    if (this.shape === "line" || radius >= this.reach) return Infinity;
    const ratio = radius / this.major.length();
    return this.shape === "ellipse"
      ? Math.acos(Math.min(1, (1 - ratio) / this.eccentricity))
      : Math.acosh(Math.max(1, (1 + ratio) / this.eccentricity));
  }

  private meanAt(anomaly: number): number {
    if (this.shape === "ellipse") return anomaly - this.eccentricity * Math.sin(anomaly);
    return this.shape === "hyperbola" ? this.eccentricity * Math.sinh(anomaly) - anomaly : anomaly;
  }

  /** The axes come from where the anomaly puts the position, so circles and falls need no case. */
  private fitConic(gm: number, position: Vector3, velocity: Vector3): void {
    const radius = position.length();
    let binding = 2 - (radius * velocity.lengthSq()) / gm;
    if (Math.abs(binding) < LEAST_BINDING) binding = -LEAST_BINDING;
    const axis = radius / binding;
    const size = Math.abs(axis);
    const momentum = new Vector3().crossVectors(position, velocity);
    const latus = momentum.lengthSq() / gm;
    const climb = position.dot(velocity) / Math.sqrt(gm * size);
    const closed = binding > 0;

    const eccentricity = closed ? Math.hypot(1 - binding, climb) : Math.sqrt(1 + latus / size);
    const anomaly = closed ? Math.atan2(climb, 1 - binding) : Math.asinh(climb / eccentricity);
    const width = Math.sqrt(size * latus);
    const x = axis * ((closed ? Math.cos(anomaly) : Math.cosh(anomaly)) - eccentricity);
    const y = width * (closed ? Math.sin(anomaly) : Math.sinh(anomaly));
    const outward = position.clone().divideScalar(radius * radius);
    const onward = momentum.normalize().cross(outward);

    this.shape = closed ? "ellipse" : "hyperbola";
    this.eccentricity = eccentricity;
    this.rate = Math.sqrt(gm / size ** 3);
    this.meanAtEpoch = this.meanAt(anomaly);
    this.major.addScaledVector(outward, x * axis).addScaledVector(onward, -y * axis);
    this.minor.addScaledVector(outward, y * width).addScaledVector(onward, x * width);
    this.centre.addScaledVector(this.major, -eccentricity);
  }
}
