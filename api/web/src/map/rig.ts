// Carries the eye: round its target, from one target to the next, and never under the ground.

import { MathUtils, Vector3 } from "three";
import { Turntable } from "../stage/turntable";
import type { Eye } from "./eye";
import type { Side } from "./framing";
import { TAU } from "./model/kepler";
import type { Planet } from "./model/system";

const FLIGHT_MILLISECONDS = 700;
/** The eye stays this share of a radius above the ground. */
const CLEARANCE = 1e-4;

export class Rig extends Turntable {
  /** What the eye faced in the last frame, and from how far. */
  private readonly aim = new Vector3();
  range = 0;
  private readonly departure = {
    offset: new Vector3(),
    range: 0,
    yaw: 0,
    pitch: 0,
    time: -Infinity,
  };
  private readonly pose = new Turntable();
  private readonly outward = new Vector3();

  /** Sets out for a new target, which is now at `target`. */
  flyTo(target: Vector3, distance: number, { yaw, pitch }: Side): void {
    const { departure } = this;
    const jumps = this.range === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    departure.offset.subVectors(this.aim, target);
    departure.range = this.range || distance;
    departure.yaw = MathUtils.euclideanModulo(this.pose.yaw - yaw + Math.PI, TAU) - Math.PI;
    departure.pitch = this.pose.pitch - pitch;
    departure.time = jumps ? -Infinity : performance.now();
    this.yaw = yaw;
    this.pitch = pitch;
    this.distance = MathUtils.clamp(distance, this.nearest, this.farthest);
  }

  /** Returns whether it is still on its way. */
  carry(eye: Eye, target: Vector3, planets: readonly Planet[], now: number): boolean {
    const { departure, pose, outward } = this;
    const done = MathUtils.smootherstep((now - departure.time) / FLIGHT_MILLISECONDS, 0, 1);
    const left = 1 - done;
    // On a long way it backs off, so that the target is in sight as it closes in.
    const remaining = left ** 4;
    const overview = departure.offset.length() * remaining * Math.min(1, 20 * done);
    this.range = Math.max(departure.range ** left * this.distance ** done, overview);
    this.aim.copy(target).addScaledVector(departure.offset, remaining);
    pose.yaw = this.yaw + departure.yaw * left;
    pose.pitch = 0;
    pose.turn(0, this.pitch + departure.pitch * left);
    eye.position.copy(this.aim).addScaledVector(pose.direction(outward), this.range);

    for (const { position, radius } of planets) {
      const lowest = radius * (1 + CLEARANCE);
      if (outward.subVectors(eye.position, position).length() < lowest) {
        eye.position.copy(position).add(outward.setLength(lowest));
      }
    }
    eye.face(this.aim);
    return left > 0;
  }
}
