// The bodies, with their orbits, spheres of influence and names.

import { MathUtils, Vector3 } from "three";
import type { Planet, System } from "../model/system";
import { Glyph } from "../paint/dots";
import type { Easel } from "../paint/easel";
import { lookOf } from "../paint/looks";
import { traceOrbit } from "./conic";

/** Sizes on the screen, in pixels. */
const SMALLEST_GLOBE = 2.5;
const SMALLEST_ORBIT = 9;
const SMALLEST_SPHERE = 14;
const DOT = 6;
const STAR_GLOW = 56;
const LARGEST_NAMED = 120;

const pixel = new Vector3();

/** A moon that would be drawn on top of its planet is left out. */
function standsApart({ eye }: Easel, planet: Planet): boolean {
  return !planet.parent || eye.pixels(planet.orbit.reach, planet.position) > SMALLEST_ORBIT;
}

function isSeen(easel: Easel, planet: Planet): boolean {
  return (
    standsApart(easel, planet) &&
    easel.eye.project(planet.position, pixel) &&
    !easel.globes.hide(planet.position, planet)
  );
}

/** Comes first in a frame, since the globes hide what is behind them. */
export function paintGlobes({ eye, globes }: Easel, system: System, time: number): void {
  globes.clear();
  for (const planet of system.planets) {
    if (eye.pixels(planet.radius, planet.position) >= SMALLEST_GLOBE) {
      globes.add(planet, system.star, time);
    }
  }
}

/** From close by, the orbits of far greater things are only lines across the sky, so they fade. */
function paintOrbit(easel: Easel, planet: Planet, range: number, time: number): void {
  const { eye, strokes, tracer, palette } = easel;
  if (!planet.parent || !standsApart(easel, planet)) return;
  const presence = MathUtils.smoothstep(range / planet.orbit.reach, 0.02, 0.3);
  if (presence > 0) {
    strokes.pen(lookOf(planet).tint, 0.5 * presence, 1.2);
    traceOrbit(tracer, planet.orbit, planet.parent, time);
  }
  const size = eye.pixels(planet.soi, planet.position);
  const nearness = MathUtils.smoothstep(range / planet.position.distanceTo(eye.position), 0.1, 0.4);
  if (size > SMALLEST_SPHERE && nearness > 0) {
    strokes.pen(palette.faint, 0.4 * nearness, 1);
    tracer.outline(planet.position, planet.soi);
  }
}

export function paintBodies(easel: Easel, system: System, range: number, time: number): void {
  for (const planet of system.planets) {
    paintOrbit(easel, planet, range, time);
    if (!isSeen(easel, planet)) continue;
    const { tint } = lookOf(planet);
    const size = easel.eye.pixels(planet.radius, planet.position);
    if (planet.isStar && size < 2 * SMALLEST_GLOBE) {
      easel.dots.add(pixel, Glyph.glow, STAR_GLOW, tint, 1);
    } else if (size < SMALLEST_GLOBE) {
      easel.dots.add(pixel, planet.radius > 0 ? Glyph.disc : Glyph.ring, DOT, tint, 1);
    }
    if (size < LARGEST_NAMED) easel.labels.add(pixel, Math.max(size, 3) + 6, "body", planet.name);
  }
}

/** The nearest body that is drawn within `slack` pixels of a point. */
export function planetAt(easel: Easel, system: System, x: number, y: number, slack: number) {
  let found: Planet | null = null;
  let least = Infinity;
  for (const planet of system.planets) {
    if (!isSeen(easel, planet)) continue;
    const apart = Math.hypot(pixel.x - x, pixel.y - y);
    if (apart < least && apart < easel.eye.pixels(planet.radius, planet.position) + slack) {
      found = planet;
      least = apart;
    }
  }
  return found;
}
