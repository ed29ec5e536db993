// The bodies of a save, and where each is at the time being drawn.

import { Quaternion, Vector3 } from "three";
import type { Vector } from "../../api/records";
import type { PlacedBody } from "../../state/snapshot";
import { Orbit } from "./orbit";

/** Laplace's sphere of influence is the orbit's axis times the ratio of the masses to this power. */
const SPHERE_EXPONENT = 0.4;

export const vectorOf = (from: Vector): Vector3 => new Vector3(from[0], from[1], from[2]);

export class Planet {
  readonly name: string;
  readonly radius: number;
  readonly orbit: Orbit;
  readonly spin: Vector3;
  readonly soi: number;
  /** From the root body. */
  readonly position = new Vector3();
  private readonly pole: Vector3;
  private readonly firstRotation: Quaternion;

  constructor(
    readonly record: PlacedBody,
    readonly parent: Planet | null,
  ) {
    const { state } = record;
    const pull = parent?.record.gm ?? 0;
    this.name = record.name;
    this.radius = record.radius;
    this.orbit = parent
      ? Orbit.coasting(pull, vectorOf(state.position), vectorOf(state.velocity), state.time)
      : Orbit.coasting(0, new Vector3(), new Vector3(), state.time);
    this.soi = parent
      ? (record.soi ?? this.orbit.major.length() * (record.gm / pull) ** SPHERE_EXPONENT)
      : Infinity;
    this.spin = vectorOf(state.angular_velocity);
    this.pole = this.spin.clone().normalize();
    this.firstRotation = new Quaternion(...state.rotation);
  }

  get isStar(): boolean {
    return (this.record.luminosity ?? 0) > 0;
  }

  rotationAt(time: number, out: Quaternion): Quaternion {
    const angle = this.spin.length() * (time - this.record.state.time);
    return out.setFromAxisAngle(this.pole, angle).multiply(this.firstRotation);
  }

  /** Whether `other` is this body, or goes round it at any remove. */
  holds(other: Planet | null): boolean {
    while (other && other !== this) other = other.parent;
    return other === this;
  }
}

export class System {
  /** Each comes after its parent. */
  readonly planets: Planet[] = [];
  readonly star: Planet | null;
  private readonly byName = new Map<string, Planet>();

  constructor(bodies: readonly PlacedBody[]) {
    const adopt = (parent: Planet | null) => {
      for (const body of bodies) {
        if (body.parent?.toLowerCase() !== parent?.name.toLowerCase()) continue;
        const planet = new Planet(body, parent);
        this.planets.push(planet);
        this.byName.set(planet.name, planet);
        adopt(planet);
      }
    };
    adopt(null);
    this.star = this.planets.find((planet) => planet.isStar) ?? null;
  }

  find(name: string | null | undefined): Planet | undefined {
    return name ? this.byName.get(name) : undefined;
  }

  moveTo(time: number): void {
    for (const { orbit, parent, position } of this.planets) {
      if (parent) orbit.positionAt(time, position).add(parent.position);
    }
  }
}
