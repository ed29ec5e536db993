// The vessels that have a place on the map.

import type { Vector3 } from "three";
import { isGrounded, type Situation, type Vessel } from "../../api/records";
import { Orbit } from "./orbit";
import { type Planet, type System, vectorOf } from "./system";

export interface Craft {
  readonly id: string;
  readonly name: string;
  readonly situation: Situation;
  readonly planet: Planet;
  readonly orbit: Orbit;
  /** It turns with its body, and has no orbit to draw. */
  readonly grounded: boolean;
  /** How far from its body it was when fetched. */
  readonly radius: number;
}

function craftOf(vessel: Vessel, system: System): Craft | null {
  const { state } = vessel;
  const planet = system.find(state?.body);
  if (!state?.position || !state.velocity || !planet || vessel.docked_to) return null;
  const situation = state.situation ?? "orbiting";
  const grounded = isGrounded(state) || state.pinned;
  const position = vectorOf(state.position);
  const orbit = grounded
    ? Orbit.standing(planet.spin, position, state.time)
    : Orbit.coasting(planet.record.gm, position, vectorOf(state.velocity), state.time);
  const { id, name } = vessel;
  return { id, name, situation, planet, orbit, grounded, radius: position.length() };
}

export function fleetOf(vessels: readonly Vessel[], system: System): Craft[] {
  return vessels.flatMap((vessel) => craftOf(vessel, system) ?? []);
}

/** From the root body, once the system has been moved to `time`. */
export function locate(craft: Craft, time: number, out: Vector3): Vector3 {
  return craft.orbit.positionAt(time, out).add(craft.planet.position);
}

/** The body that most vessels are at; with no vessels, the first with a sea, or else the root. */
export function busiestPlanet(fleet: readonly Craft[], system: System): Planet | undefined {
  const counts = new Map<Planet | undefined, number>();
  let busiest = system.planets.find((planet) => planet.record.ocean) ?? system.planets[0];
  for (const { planet } of fleet) {
    const count = (counts.get(planet) ?? 0) + 1;
    counts.set(planet, count);
    if (count > (counts.get(busiest) ?? 0)) busiest = planet;
  }
  return busiest;
}
