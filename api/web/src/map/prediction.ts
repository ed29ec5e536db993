// Fetches as much of a vessel's future as tells its story: through its encounters, then one orbit.

import { ApiError, get, vesselPath } from "../api/client";
import { ownEvents, type Trajectory } from "./model/course";
import { orbitFromElements } from "./model/elements";
import type { System } from "./model/system";

const SAMPLES = 240;
const MOST_EXTENSIONS = 2;
/** An osculating period wanders, so a span within this share of the wanted one is enough. */
const NEAR_ENOUGH = 0.02;
/** Seconds past the edge of a sphere, so that the next patch has begun. */
const PAST_THE_EDGE = 60;
const ENDINGS = ["impact", "landed", "destroyed"];

/** When the last segment will have gone once round, or left its sphere. */
function horizonOf(path: Trajectory, system: System): number {
  const { segments, to } = path;
  const events = ownEvents(path);
  const last = segments.at(-1);
  const planet = system.find(last?.body);
  if (!last?.orbit || !planet || events.some(({ type }) => ENDINGS.includes(type))) return to;
  const orbit = orbitFromElements(planet.record, last.orbit, last.orbit.time);
  if (!orbit || last.orbit.periapsis_altitude < 0) return to;
  const exit = orbit.anomalyLeaving(planet.soi);
  const horizon = exit < Infinity ? orbit.timeAt(exit) + PAST_THE_EDGE : last.start + orbit.period;
  return Number.isFinite(horizon) ? horizon : to;
}

function cut(path: Trajectory, to: number): Trajectory {
  const segments = path.segments.map((segment) => ({ ...segment, end: Math.min(segment.end, to) }));
  return { ...path, to, segments };
}

/** `more` begins with the rest of the segment that `path` ends on. */
function extend(path: Trajectory, more: Trajectory): Trajectory {
  const [rest, ...later] = more.segments;
  const segments = path.segments.map((segment, index) =>
    rest && index === path.segments.length - 1 ? { ...segment, end: rest.end } : segment,
  );
  return {
    ...path,
    to: more.to,
    segments: [...segments, ...later],
    events: [...path.events, ...more.events.filter(({ time }) => time > path.to)],
    samples: [...path.samples, ...more.samples.slice(1)],
  };
}

export async function predict(
  save: string,
  vessel: string,
  from: number,
  system: System,
  signal: AbortSignal,
): Promise<Trajectory> {
  const fetchSpan = (span: { from: number; to?: number }) =>
    get<Trajectory>(
      `${vesselPath(save, vessel)}/trajectory`,
      { ...span, samples: SAMPLES },
      signal,
    );

  let path = await fetchSpan({ from });
  for (let round = 0; round < MOST_EXTENSIONS; round++) {
    const to = horizonOf(path, system);
    if (to - path.to <= NEAR_ENOUGH * (path.to - from)) break;
    try {
      path = extend(path, await fetchSpan({ from: path.to, to }));
    } catch (error) {
      // Too costly, or past the save's kernels: the nearer future still stands.
      if (error instanceof ApiError && error.status === 422) break;
      throw error;
    }
  }
  return cut(path, Math.min(path.to, horizonOf(path, system)));
}
