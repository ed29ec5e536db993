// A vessel's samples and events on both sides of the present.

import { get, vesselPath } from "../api/client";
import type { LogEvent, State, Vector } from "../api/records";
import { ownEvents } from "../map/model/course";
import { YEAR } from "../text/units";

export interface Sample {
  time: number;
  body: string;
  position: Vector;
  velocity: Vector;
  surface?: { altitude: number; speed: number };
  mass?: number;
  resources?: State["resources"];
}

export interface History {
  from: number;
  now: number;
  to: number;
  samples: Sample[];
  events: LogEvent[];
  /** Why one side is missing. */
  gap?: Error;
}

interface Side {
  vessel: string;
  samples: Sample[];
  events: LogEvent[];
}

const SAMPLES_A_SIDE = 300;
const FIELDS = "surface,mass,resources";
/** The service keeps a year of the past. A little less is asked for, as its clock may be running. */
const KEPT = 0.98 * YEAR;
const NOTHING: Side = { vessel: "", samples: [], events: [] };

export interface Query {
  save: string;
  vessel: string;
  launched: number;
  now: number;
  /** How far to look each way. */
  span: number;
}

export async function readHistory(query: Query, signal: AbortSignal): Promise<History> {
  const { now, span } = query;
  const from = Math.min(now, Math.max(query.launched, now - Math.min(span, KEPT)));
  const to = now + span;
  const path = `${vesselPath(query.save, query.vessel)}/trajectory`;
  const read = (from: number, to: number) =>
    get<Side>(path, { from, to, samples: SAMPLES_A_SIDE, fields: FIELDS }, signal);

  // A future that is too costly to predict takes nothing from the past.
  let gap: Error | undefined;
  const forgive = (error: Error) => {
    gap = error;
    return NOTHING;
  };
  const [past, future] = await Promise.all([
    from < now ? read(from, now).catch(forgive) : NOTHING,
    read(now, to).catch(forgive),
  ]);
  if (gap && past === NOTHING && future === NOTHING) throw gap;

  const earlier = ({ time }: { time: number }) => time < now || future === NOTHING;
  const samples = [...past.samples.filter(earlier), ...future.samples];
  return {
    from,
    now,
    to,
    samples,
    events: [...ownEvents(past).filter(earlier), ...ownEvents(future)],
    gap,
  };
}
