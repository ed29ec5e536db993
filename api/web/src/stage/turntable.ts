// A viewpoint that goes round a target, with z up.

import { MathUtils, type Vector3 } from "three";

/** Short of the pole, where "up" would have no direction. */
const STEEPEST = Math.PI / 2 - 0.001;

export class Turntable {
  yaw = -1;
  pitch = 0.4;
  distance = 1;
  nearest = 0;
  farthest = Infinity;

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, -STEEPEST, STEEPEST);
  }

  zoom(factor: number): void {
    this.distance = MathUtils.clamp(this.distance * factor, this.nearest, this.farthest);
  }

  /** The unit vector from the target to the eye. */
  direction(out: Vector3): Vector3 {
    const level = Math.cos(this.pitch);
    return out.set(level * Math.cos(this.yaw), level * Math.sin(this.yaw), Math.sin(this.pitch));
  }
}
