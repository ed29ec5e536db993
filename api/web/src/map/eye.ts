// The camera. All places are taken from it in doubles, so the GPU sees only pixels and directions.

import { Matrix3, Vector2, Vector3 } from "three";
import type { Planet } from "./model/system";

const NORTH = new Vector3(0, 0, 1);
/** Across the shorter side of the screen. */
const FIELD_OF_VIEW = 0.7;
/** A place this share of a radius under the surface still shows, as low ground does. */
const SKIN = 0.004;

/** How far away a sphere of radius 1 just fills the view. */
export const FITTING_DISTANCE = 1 / Math.sin(FIELD_OF_VIEW / 2);

const toPlace = new Vector3();
const toCentre = new Vector3();

export class Eye {
  /** From the root body. */
  readonly position = new Vector3();
  readonly right = new Vector3();
  readonly up = new Vector3();
  readonly forward = new Vector3();
  /** From inertial axes to the view's: right, up and forward. */
  readonly axes = new Matrix3();
  /** Half of the screen, in CSS pixels. */
  readonly half = new Vector2(1, 1);
  /** The pixels that one radian covers in the middle of the screen. */
  focal = 1;

  resize(width: number, height: number): void {
    this.half.set(width / 2, height / 2);
    this.focal = Math.min(width, height) / 2 / Math.tan(FIELD_OF_VIEW / 2);
  }

  face(target: Vector3): void {
    const { right, up, forward } = this;
    forward.subVectors(target, this.position).normalize();
    right.crossVectors(forward, NORTH).normalize();
    up.crossVectors(right, forward);
    this.axes.set(right.x, right.y, right.z, up.x, up.y, up.z, forward.x, forward.y, forward.z);
  }

  toView(place: Vector3, out: Vector3): Vector3 {
    return out.subVectors(place, this.position).applyMatrix3(this.axes);
  }

  /** Gives pixels from the top left, and depth. Returns whether the place is on the screen. */
  project(place: Vector3, out: Vector3): boolean {
    const { half } = this;
    const scale = this.focal / this.toView(place, out).z;
    out.x = half.x + out.x * scale;
    out.y = half.y - out.y * scale;
    return out.z > 0 && out.x >= 0 && out.y >= 0 && out.x <= 2 * half.x && out.y <= 2 * half.y;
  }

  /** How large a length looks at a place, in pixels. */
  pixels(length: number, place: Vector3): number {
    return (length * this.focal) / this.position.distanceTo(place);
  }

  isHiddenBy(planet: Planet, place: Vector3): boolean {
    toPlace.subVectors(place, this.position);
    toCentre.subVectors(planet.position, this.position);
    const share = Math.min(1, toCentre.dot(toPlace) / toPlace.lengthSq());
    const solid = planet.radius * (1 - SKIN);
    return share > 0 && toCentre.addScaledVector(toPlace, -share).lengthSq() < solid * solid;
  }
}
