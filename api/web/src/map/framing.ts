// From how far, and from which side, a thing is best seen.

import { Vector3 } from "three";
import { Turntable } from "../stage/turntable";
import { FITTING_DISTANCE } from "./eye";
import { type Course, placeOnArc } from "./model/course";
import type { Craft } from "./model/fleet";
import { TAU } from "./model/kepler";
import type { Planet, System } from "./model/system";

/** In metres: what is shown of a place that has no size of its own. */
const SMALLEST_SCENE = 1000;
/** A body's view takes in the vessels within this many radii. */
const NEIGHBOURHOOD = 8;
/** Cosines between the way to the eye and other directions, as they look best. */
const TO_SUN = 0.65;
const TO_LOW_ORBIT = 0.45;
const TO_HIGH_ORBIT = 0.75;
const TO_ZENITH = 0.45;
const TO_NORTH = 0.6;
const PITCHES = [0.4, 0.15, 0.65, 0.9];
const YAWS = 36;
const PROBES = 8;

const place = new Vector3();
const fitting = (radius: number) => (radius || SMALLEST_SCENE) * FITTING_DISTANCE;

export function distanceForPlanet(planet: Planet, fleet: readonly Craft[]): number {
  let radius = 1.5 * planet.radius;
  for (const craft of fleet) {
    const isNear = planet.radius === 0 || craft.radius < NEIGHBOURHOOD * planet.radius;
    if (craft.planet === planet && isNear) radius = Math.max(radius, 1.3 * craft.radius);
  }
  return fitting(radius);
}

/** Takes in the vessel and its path as far as its first change of sphere. */
export function distanceForCraft(craft: Craft, course: Course | null): number {
  const { planet, orbit } = craft;
  let radius = Math.max(1.3 * planet.radius, craft.radius);
  if (!course && orbit.reach < planet.soi) radius = Math.max(radius, orbit.reach);
  for (const arc of course?.arcs.filter(({ patch }) => patch === 0) ?? []) {
    const [from, to] = [arc.orbit.anomalyAt(arc.start), arc.orbit.anomalyAt(arc.end)];
    for (let probe = 0; probe <= PROBES; probe++) {
      placeOnArc(arc, from + ((to - from) * probe) / PROBES, place);
      radius = Math.max(radius, place.length());
    }
  }
  const next = course?.arcs.find(({ patch }) => patch === 1)?.planet;
  return fitting(next?.parent === planet ? radius + 2 * next.soi : 1.05 * radius);
}

export function distanceForSystem(system: System, fleet: readonly Craft[]): number {
  const [root, ...others] = system.planets;
  const reaches = others.map(({ orbit }) => orbit.reach).filter(Number.isFinite);
  return reaches.length > 0 || !root
    ? fitting(0.8 * Math.max(0, ...reaches))
    : distanceForPlanet(root, fleet);
}

export interface Side {
  yaw: number;
  pitch: number;
}

/** How poor a unit vector towards the eye is. */
export type Penalty = (toEye: Vector3) => number;

const offBy = (toEye: Vector3, axis: Vector3, cosine: number) => Math.abs(toEye.dot(axis) - cosine);

/** Wants the orbit to lie open, and a low vessel to be in front of its body. */
export function openOrbit({ planet, orbit, grounded }: Craft, time: number): Penalty {
  const outward = orbit.positionAt(time, new Vector3()).normalize();
  const axis = new Vector3().crossVectors(orbit.major, orbit.minor).normalize();
  const isHigh = orbit.reach > NEIGHBOURHOOD * planet.radius;
  const opening = isHigh ? TO_HIGH_ORBIT : TO_LOW_ORBIT;
  return (toEye) =>
    (grounded ? 0 : Math.min(offBy(toEye, axis, opening), offBy(toEye, axis, -opening))) +
    (isHigh ? 0 : Math.max(0, 0.5 - toEye.dot(outward)));
}

/** Wants the body's edge behind the vessel. */
export function overHorizon({ orbit }: Craft, time: number): Penalty {
  const outward = orbit.positionAt(time, new Vector3()).normalize();
  return (toEye) => offBy(toEye, outward, TO_ZENITH);
}

export const fromAbove: Penalty = (toEye) => Math.abs(toEye.z - TO_NORTH);

/** The best of a few sides from which to see a body. `penaltyOf` counts for more than the light. */
export function bestSide(planet: Planet, { star }: System, penaltyOf: Penalty = () => 0): Side {
  const sunward = new Vector3().subVectors((star ?? planet).position, planet.position).normalize();
  const trial = new Turntable();
  let best = { yaw: trial.yaw, pitch: trial.pitch, penalty: Infinity };
  for (const [rank, pitch] of PITCHES.entries()) {
    trial.pitch = pitch;
    for (let step = 0; step < YAWS; step++, trial.turn(TAU / YAWS, 0)) {
      const toEye = trial.direction(place);
      const penalty = offBy(toEye, sunward, TO_SUN) + 3 * penaltyOf(toEye) + rank / 20;
      if (penalty < best.penalty) best = { yaw: trial.yaw, pitch, penalty };
    }
  }
  return best;
}
