// The selected vessel's predicted path, with its marks.
//
// A patch about the vessel's own body, the body in view or one that they go round is drawn where
// that body is now. Any other is an encounter, and is drawn where it will happen.

import { Vector3 } from "three";
import { distance, duration } from "../../text/units";
import { type Arc, type Course, type Mark, type MarkKind, placeOnArc } from "../model/course";
import { TAU } from "../model/kepler";
import type { Orbit } from "../model/orbit";
import type { Planet } from "../model/system";
import { Glyph } from "../paint/dots";
import type { Easel } from "../paint/easel";
import type { Curve } from "../paint/tracer";

const GLYPHS: Record<MarkKind, number> = {
  periapsis: Glyph.diamond,
  apoapsis: Glyph.diamond,
  sphere: Glyph.ring,
  air: Glyph.ring,
  burn: Glyph.square,
  landing: Glyph.square,
  impact: Glyph.cross,
};

/** Marks fewer pixels than this from their body are left out. */
const SMALLEST_PATH = 12;
/** The notes count down in steps of this share of the time that is left, or of a second. */
const NOTE_STEP = 0.002;
/** An arc of one period may fall short of it by round-off. */
const WHOLE_TURN = 1 - 1e-6;

const place = new Vector3();
const pixel = new Vector3();
const leg = new Vector3();

export function noteOf({ altitude, time }: Mark, now: number): string {
  const wait = `in ${duration(time - now)}`;
  return altitude === undefined ? wait : `${distance(altitude)} · ${wait}`;
}

function goesRound({ orbit, start, end }: Arc): boolean {
  return end - start >= WHOLE_TURN * orbit.period;
}

class ArcCurve implements Curve {
  constructor(
    public arc: Arc,
    public home: Planet,
    public focus: Planet,
  ) {}

  get orbit(): Orbit {
    return this.arc.orbit;
  }

  placeAt(anomaly: number, out: Vector3): Vector3 {
    return this.addOrigin(this.orbit.timeAt(anomaly), placeOnArc(this.arc, anomaly, out));
  }

  get isEncounter(): boolean {
    return !this.isFixed(this.arc.planet);
  }

  /** Adds where the arc's body is drawn for `time`. */
  addOrigin(time: number, out: Vector3): Vector3 {
    let planet = this.arc.planet;
    for (; planet.parent && !this.isFixed(planet); planet = planet.parent) {
      out.add(planet.orbit.positionAt(time, leg));
    }
    return out.add(planet.position);
  }

  private isFixed(planet: Planet): boolean {
    return planet.holds(this.home) || planet.holds(this.focus);
  }
}

export class CourseLayer {
  course: Course | null = null;
  private curve: ArcCurve | null = null;
  private notes: { mark: Mark; text: string; written: number }[] = [];

  constructor(private readonly easel: Easel) {}

  /** A fast clock can outrun the prediction before the next one comes. */
  covers(time: number): boolean {
    const last = this.course?.arcs.at(-1);
    return last !== undefined && (time < last.end || goesRound(last));
  }

  setCourse(course: Course | null): void {
    const first = course?.arcs[0];
    this.course = course;
    this.curve = first ? new ArcCurve(first, first.planet, first.planet) : null;
    this.notes = course?.marks.map((mark) => ({ mark, text: "", written: Infinity })) ?? [];
  }

  paint(home: Planet, focus: Planet, time: number): void {
    const { course, curve } = this;
    if (!course || !curve) return;
    curve.home = home;
    curve.focus = focus;
    for (const arc of course.arcs) {
      curve.arc = arc;
      if (arc.end > time || (arc === course.arcs.at(-1) && goesRound(arc)))
        this.paintArc(curve, time);
    }
    for (const note of this.notes) {
      const wait = note.mark.time - time;
      if (wait < 0) continue;
      if (Math.abs(time - note.written) > Math.max(1, NOTE_STEP * wait)) {
        note.text = noteOf(note.mark, (note.written = time));
      }
      curve.arc = note.mark.arc;
      this.paintMark(curve, note.mark, note.text);
    }
  }

  private colourOf({ patch }: Arc): Vector3 {
    const { patches, selection } = this.easel.palette;
    return patches[patch % patches.length] ?? selection;
  }

  private paintArc(curve: ArcCurve, time: number): void {
    const { orbit, start, end } = curve.arc;
    const from = orbit.anomalyAt(Math.max(start, time));
    const to = goesRound(curve.arc) ? from + TAU : orbit.anomalyAt(end);
    this.easel.strokes.pen(this.colourOf(curve.arc), 0.95, 1.8);
    this.easel.tracer.trace(curve, from, to, 1);
  }

  private paintMark(curve: ArcCurve, mark: Mark, note: string): void {
    const { easel } = this;
    const { planet } = mark.arc;
    const anomaly = curve.orbit.anomalyAt(mark.time);
    const radius = placeOnArc(mark.arc, anomaly, place).length();
    const isEnd = mark.kind === "impact" || mark.kind === "landing";
    const size = curve.isEncounter ? planet.orbit.reach : radius;
    if (easel.eye.pixels(size, curve.addOrigin(mark.time, place)) < SMALLEST_PATH) return;

    const isImpact = mark.kind === "impact";
    const colour = isImpact ? easel.palette.danger : this.colourOf(mark.arc);
    const hidden = easel.globes.hide(place);
    if (easel.eye.project(place, pixel) && (isEnd || !hidden)) {
      easel.dots.add(pixel, GLYPHS[mark.kind], isImpact ? 13 : 9, colour, hidden ? 0.45 : 1);
      easel.labels.add(pixel, 10, isImpact ? "danger" : "mark", mark.title, note);
    }
    if (curve.isEncounter && (isEnd || mark.kind === "periapsis")) this.paintGhost(curve, mark);
  }

  /** The body and its sphere, where they will be when the vessel is nearest. */
  private paintGhost(curve: ArcCurve, { arc, time }: Mark): void {
    const { strokes, tracer } = this.easel;
    curve.addOrigin(time, place.set(0, 0, 0));
    strokes.pen(this.colourOf(arc), 0.35, 1);
    tracer.outline(place, arc.planet.soi);
    strokes.opacity = 0.9;
    tracer.outline(place, arc.planet.radius);
  }
}
