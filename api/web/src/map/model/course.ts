// A predicted trajectory, as arcs that can be drawn at any zoom and marks along them.

import { Vector3 } from "three";
import type { Elements, LogEvent, Vector } from "../../api/records";
import { orbitFromElements } from "./elements";
import { TAU } from "./kepler";
import { Orbit } from "./orbit";
import { type Planet, type System, vectorOf } from "./system";

export interface Segment {
  body: string;
  start: number;
  end: number;
  orbit: (Elements & { time: number }) | null;
}

export interface Sample {
  time: number;
  body: string;
  position: Vector;
  velocity: Vector;
}

export interface Trajectory {
  vessel: string;
  from: number;
  to: number;
  segments: Segment[];
  events: LogEvent[];
  samples: Sample[];
}

export interface Arc {
  readonly planet: Planet;
  readonly orbit: Orbit;
  readonly start: number;
  end: number;
  /** What thrust, drag and other bodies add to the conic by `end`. It grows as time squared. */
  readonly drift: Vector3;
  /** How many changes of sphere come before it. */
  readonly patch: number;
}

export type MarkKind = "periapsis" | "apoapsis" | "sphere" | "air" | "burn" | "landing" | "impact";

export interface Mark {
  readonly kind: MarkKind;
  readonly title: string;
  readonly time: number;
  readonly arc: Arc;
  /** Of an apsis. */
  readonly altitude?: number;
}

export interface Course {
  readonly arcs: readonly Arc[];
  readonly marks: readonly Mark[];
}

/** A sample this near its conic, as a share of its radius, adds nothing to it. */
const ON_CONIC = 1e-7;
/** Slower than this over the ground, in m/s, a vessel is standing. */
const STANDING_SPEED = 0.01;
/** An orbit rounder than this has no apsides worth marking. */
const ROUND = 0.002;
const MOST_MARKS = 24;

const scratch = new Vector3();

/** From the arc's own body. */
export function placeOnArc(arc: Arc, anomaly: number, out: Vector3): Vector3 {
  const share = (arc.orbit.timeAt(anomaly) - arc.start) / (arc.end - arc.start);
  return arc.orbit.placeAt(anomaly, out).addScaledVector(arc.drift, share * share);
}

function isStanding(planet: Planet, { position, velocity }: Sample): boolean {
  scratch.crossVectors(planet.spin, vectorOf(position));
  return scratch.distanceTo(vectorOf(velocity)) < STANDING_SPEED;
}

/** One arc if the segment keeps to its conic, and otherwise one from each sample to the next. */
function arcsOf(segment: Segment, samples: Sample[], planet: Planet, patch: number): Arc[] {
  const inside = samples.filter(
    ({ time, body }) => time >= segment.start && time <= segment.end && body === segment.body,
  );
  const early = inside.filter(({ time }) => time < segment.end);
  if (early.length > 0 && early.every((sample) => isStanding(planet, sample))) return [];
  const arcs: Arc[] = [];
  const begin = (orbit: Orbit, start: number) =>
    arcs.push({ planet, orbit, start, end: segment.end, drift: new Vector3(), patch });

  const first =
    segment.orbit && orbitFromElements(planet.record, segment.orbit, segment.orbit.time);
  if (first) begin(first, segment.start);
  for (const { time, position, velocity } of inside) {
    const place = vectorOf(position);
    const last = arcs.at(-1);
    if (last) {
      const miss = last.orbit.positionAt(time, scratch).distanceTo(place);
      if (miss <= ON_CONIC * place.length()) continue;
      last.end = time;
      last.drift.subVectors(place, scratch);
    }
    begin(Orbit.coasting(planet.record.gm, place, vectorOf(velocity), time), time);
  }
  return arcs.filter((arc) => arc.end > arc.start);
}

/** Bends the last arc of a segment to meet the first of the next. */
function join(before: Arc | undefined, after: Arc | undefined): void {
  if (!before || before.planet !== after?.planet || before.end !== after.start) return;
  after.orbit.positionAt(after.start, before.drift);
  before.drift.sub(before.orbit.positionAt(before.end, scratch));
}

function apsis(arcs: readonly Arc[], kind: "periapsis" | "apoapsis"): Mark[] {
  for (const arc of arcs) {
    const { orbit, planet } = arc;
    const closed = orbit.shape === "ellipse";
    if (orbit.eccentricity < ROUND || (!closed && kind === "apoapsis")) continue;
    const phase = kind === "periapsis" ? 0 : Math.PI;
    const turns = closed ? Math.ceil((orbit.anomalyAt(arc.start) - phase) / TAU) : 0;
    const anomaly = phase + TAU * turns;
    const time = orbit.timeAt(anomaly);
    if (time < arc.start || time > arc.end) continue;
    const altitude = placeOnArc(arc, anomaly, scratch).length() - planet.radius;
    if (altitude > 0) return [{ kind, title: `${planet.name} ${kind}`, time, arc, altitude }];
  }
  return [];
}

function describe(event: LogEvent, system: System): [MarkKind, string] | null {
  switch (event.type) {
    case "soi_change":
      return system.find(event.to)?.parent?.name === event.from
        ? ["sphere", `${event.to} encounter`]
        : ["sphere", `${event.from} escape`];
    case "atmosphere_entry":
      return ["air", "Atmosphere"];
    case "burn_started":
      return ["burn", "Burn"];
    case "landed":
      return ["landing", `Landing on ${event.body}`];
    case "impact":
      return ["impact", `Impact on ${event.body}`];
    default:
      return null;
  }
}

/** A trajectory also tells what becomes of the stages that the vessel drops. */
export function ownEvents(path: Pick<Trajectory, "vessel" | "events">): LogEvent[] {
  return path.events.filter(({ vessel }) => vessel === path.vessel);
}

function eventMarks(events: readonly LogEvent[], arcs: readonly Arc[], system: System): Mark[] {
  return events.flatMap((event) => {
    const { time } = event;
    const words = describe(event, system);
    const arc = arcs.find(({ start, end }) => start <= time && time <= end);
    return words && arc ? [{ kind: words[0], title: words[1], time, arc }] : [];
  });
}

export function courseOf(trajectory: Trajectory, system: System): Course {
  const arcs: Arc[] = [];
  const marks: Mark[] = [];
  for (const segment of trajectory.segments) {
    const planet = system.find(segment.body);
    if (!planet) continue;
    const last = arcs.at(-1);
    const patch = last ? last.patch + Number(last.planet !== planet) : 0;
    const more = arcsOf(segment, trajectory.samples, planet, patch);
    join(last, more[0]);
    arcs.push(...more);
  }
  for (let patch = 0; patch <= (arcs.at(-1)?.patch ?? -1); patch++) {
    const within = arcs.filter((arc) => arc.patch === patch);
    marks.push(...apsis(within, "periapsis"), ...apsis(within, "apoapsis"));
  }
  marks.push(...eventMarks(ownEvents(trajectory), arcs, system));
  return { arcs, marks: marks.sort((a, b) => a.time - b.time).slice(0, MOST_MARKS) };
}
