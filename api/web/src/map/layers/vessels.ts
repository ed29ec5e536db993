// The fleet: a dot for each vessel, and orbits and names for as many as can be told apart.

import { Vector3 } from "three";
import { type Craft, locate } from "../model/fleet";
import type { Planet } from "../model/system";
import { Glyph } from "../paint/dots";
import type { Easel } from "../paint/easel";
import { traceOrbit } from "./conic";

const MOST_ORBITS = 48;
/** With more than this on the screen, only the chosen are named. */
const MOST_NAMED = 60;
/** A vessel fewer pixels than this from its body is lost in it. */
const SMALLEST_ORBIT = 7;

const place = new Vector3();
const pixel = new Vector3();

function glyphOf({ situation, grounded }: Craft): number {
  if (situation === "destroyed") return Glyph.cross;
  return grounded ? Glyph.square : Glyph.disc;
}

export class VesselLayer {
  private fleet: readonly Craft[] = [];
  /** Of the first `seen` vessels in the last frame: which they were, and their x and y. */
  private indices = new Uint32Array(0);
  private pixels = new Float32Array(0);
  private seen = 0;

  constructor(private readonly easel: Easel) {}

  setFleet(fleet: readonly Craft[]): void {
    this.fleet = fleet;
    this.indices = new Uint32Array(fleet.length);
    this.pixels = new Float32Array(2 * fleet.length);
    this.seen = 0;
  }

  paintDots(time: number): void {
    const { easel, fleet } = this;
    // The larger the fleet, the finer its dots.
    easel.dots.size = Math.max(2.2, 7 - 1.2 * Math.log10(fleet.length));
    easel.dots.opacity = Math.min(1, easel.dots.size / 3);
    this.seen = 0;
    for (let index = 0; index < fleet.length; index++) {
      const craft = fleet[index];
      if (!craft || !this.standsApart(craft)) continue;
      if (!easel.sees(locate(craft, time, place), pixel)) continue;
      const colour = easel.palette.situations[craft.situation];
      easel.dots.stamp(pixel, glyphOf(craft), colour);
      this.indices[this.seen] = index;
      this.pixels[2 * this.seen] = pixel.x;
      this.pixels[2 * this.seen++ + 1] = pixel.y;
    }
  }

  /** Only at the body in view and its moons, and spread evenly through a large fleet. */
  paintOrbits(focus: Planet, except: Craft | null, time: number): void {
    const { strokes, tracer, palette } = this.easel;
    let count = 0;
    for (const craft of this.fleet) count += Number(this.hasOrbitAt(focus, craft));
    const stride = Math.ceil(count / MOST_ORBITS);
    const opacity = count > MOST_ORBITS / 2 ? 0.16 : 0.36;
    let index = 0;
    for (const craft of this.fleet) {
      if (!this.hasOrbitAt(focus, craft) || index++ % stride !== 0 || craft === except) continue;
      strokes.pen(palette.situations[craft.situation], opacity, 1);
      traceOrbit(tracer, craft.orbit, craft.planet, time);
    }
  }

  /** A ring and a name, for the selected vessel or the one under the pointer. */
  paintChosen(craft: Craft, time: number, withOrbit: boolean): void {
    const { dots, labels, palette, strokes, tracer } = this.easel;
    if (withOrbit && !craft.grounded) {
      strokes.pen(palette.selection, 0.8, 1.5);
      traceOrbit(tracer, craft.orbit, craft.planet, time);
    }
    locate(craft, time, place);
    if (!this.easel.eye.project(place, pixel)) return;
    dots.add(pixel, Glyph.ring, 16, palette.selection, this.easel.globes.hide(place) ? 0.35 : 1);
    labels.add(pixel, 13, "selected", craft.name);
  }

  paintNames(selected: Craft | null, hovered: Craft | null): void {
    if (this.seen > MOST_NAMED) return;
    for (let i = 0; i < this.seen; i++) {
      const craft = this.recall(i);
      if (craft && craft !== selected && craft !== hovered) {
        this.easel.labels.add(pixel, 8, "vessel", craft.name);
      }
    }
  }

  /** The nearest vessel that was drawn within `slack` pixels of a point. */
  craftAt(x: number, y: number, slack: number): Craft | null {
    let found: Craft | null = null;
    let least = slack * slack;
    for (let i = 0; i < this.seen; i++) {
      const craft = this.recall(i);
      const squared = (pixel.x - x) ** 2 + (pixel.y - y) ** 2;
      if (craft && squared < least) {
        found = craft;
        least = squared;
      }
    }
    return found;
  }

  /** Also sets `pixel` to where it was. */
  private recall(i: number): Craft | undefined {
    pixel.set(this.pixels[2 * i] ?? 0, this.pixels[2 * i + 1] ?? 0, 0);
    return this.fleet[this.indices[i] ?? 0];
  }

  private standsApart({ planet, radius }: Craft): boolean {
    return planet.radius === 0 || this.easel.eye.pixels(radius, planet.position) > SMALLEST_ORBIT;
  }

  private hasOrbitAt(focus: Planet, craft: Craft): boolean {
    return !craft.grounded && focus.holds(craft.planet) && this.standsApart(craft);
  }
}
