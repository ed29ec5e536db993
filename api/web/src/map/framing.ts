// From how far, and from which side, a thing is best seen.

import { Vector3 } from "three";
import { FITTING_DISTANCE } from "./eye";
import { type Course, placeOnArc } from "./model/course";
import type { Craft } from "./model/fleet";
import type { Planet, System } from "./model/system";

/** In metres: what is shown of a place that has no size of its own. */
const SMALLEST_SCENE = 1000;
/** A body's view takes in the vessels within this many radii. */
const NEIGHBOURHOOD = 8;
/** The eye stands this far round from the star, so that day and night both show. */
const QUARTER_LIGHT = 0.9;
const PROBES = 8;

const place = new Vector3();
const fitting = (radius: number) => (radius || SMALLEST_SCENE) * FITTING_DISTANCE;

export function distanceForPlanet(planet: Planet, fleet: readonly Craft[]): number {
  let radius = 1.5 * planet.radius;
  for (const craft of fleet) {
    const isNear = planet.radius === 0 || craft.radius < NEIGHBOURHOOD * planet.radius;
    if (craft.planet === planet && isNear) radius = Math.max(radius, 1.1 * craft.radius);
  }
  return fitting(radius);
}

/** Takes in the vessel and all of its path about its own body. */
export function distanceForCraft(craft: Craft, course: Course | null): number {
  const { planet, orbit } = craft;
  let radius = Math.max(1.3 * planet.radius, craft.radius);
  if (orbit.reach < planet.soi) radius = Math.max(radius, orbit.reach);
  for (const arc of course?.arcs.filter((arc) => arc.planet === planet) ?? []) {
    const [from, to] = [arc.orbit.anomalyAt(arc.start), arc.orbit.anomalyAt(arc.end)];
    for (let probe = 0; probe <= PROBES; probe++) {
      placeOnArc(arc, from + ((to - from) * probe) / PROBES, place);
      radius = Math.max(radius, place.length());
    }
  }
  return fitting(1.05 * radius);
}

export function distanceForSystem(system: System, fleet: readonly Craft[]): number {
  const [root, ...others] = system.planets;
  const reaches = others.map(({ orbit }) => orbit.reach).filter(Number.isFinite);
  return reaches.length > 0 || !root
    ? fitting(0.8 * Math.max(0, ...reaches))
    : distanceForPlanet(root, fleet);
}

/** Null where there is no better side. */
export function sunnyYaw(planet: Planet, { star }: System): number | null {
  if (!star || star === planet) return null;
  place.subVectors(star.position, planet.position);
  return Math.atan2(place.y, place.x) + QUARTER_LIGHT;
}
