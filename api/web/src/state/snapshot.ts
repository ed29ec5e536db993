// Reads where everything in a save is at one time.
import { get, getAll, savePath } from "../api/client";
import type { Body, BodyState, Save, State, Vessel } from "../api/records";

export interface PlacedBody extends Body {
  /** Relative to its parent. */
  state: BodyState;
}

export interface Snapshot {
  save: string;
  /** Of the bodies. While the clock runs, a vessel's state may be of a moment later. */
  time: number;
  /** The past or predicted time that it was read for, or null. */
  looked: number | null;
  bodies: PlacedBody[];
  vessels: Vessel[];
  byId: Map<string, Vessel>;
}

/** The service leaves out what a vessel lacks. */
type ListedVessel = Partial<Vessel> & { id: string };

async function readBodies(path: string, time: number, signal: AbortSignal): Promise<PlacedBody[]> {
  const bodies = await getAll<Body>(`${path}/bodies`, {}, signal);
  return Promise.all(
    bodies.map(async (body) => {
      const statePath = `${path}/bodies/${encodeURIComponent(body.name)}/state`;
      return { ...body, state: await get<BodyState>(statePath, { time }, signal) };
    }),
  );
}

async function readVessels(path: string, time: number | null, signal: AbortSignal) {
  const listed = await getAll<ListedVessel>(`${path}/vessels`, {}, signal);
  const vessels = listed.map((each) => ({
    ...each,
    name: each.name || each.id,
    state: each.state ?? null,
  }));
  if (time === null) return vessels;
  const states = await getAll<State & { id: string }>(`${path}/states`, { time }, signal);
  const stateOf = new Map(states.map((state) => [state.id, state]));
  return vessels.map((vessel) => ({ ...vessel, state: stateOf.get(vessel.id) ?? null }));
}

/** A `looked` time of null means the save's own. */
export async function readSnapshot(
  save: Save,
  looked: number | null,
  signal: AbortSignal,
): Promise<Snapshot> {
  const path = savePath(save.id);
  const time = looked ?? save.time;
  const [bodies, vessels] = await Promise.all([
    readBodies(path, time, signal),
    readVessels(path, looked, signal),
  ]);
  const byId = new Map(vessels.map((vessel) => [vessel.id, vessel]));
  return { save: save.id, time, looked, bodies, vessels, byId };
}
