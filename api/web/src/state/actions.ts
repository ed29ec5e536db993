// What the time controls and their keys do. Each tells of its own failure.
import { signal } from "@preact/signals";
import { get, savePath, send } from "../api/client";
import type { BodyState, Clock } from "../api/records";
import { duration } from "../text/units";
import { counted } from "../text/words";
import { lookedTime, saveId } from "./place";
import { tell, tellFailure } from "./screen";
import { isRunning, lookAt, presentTime } from "./time";
import { refresh, snapshot } from "./world";

interface Advanced {
  from: number;
  to: number;
  events: number;
  stopped_by: string | null;
}

export const isAdvancing = signal(false);

/** Gives whether the work was done. */
async function onSave(work: (path: string) => Promise<unknown>): Promise<boolean> {
  try {
    await work(savePath(saveId.peek() ?? ""));
    return true;
  } catch (thrown) {
    tellFailure(thrown);
    return false;
  }
}

function reasonFor(stop: string): string {
  return stop === "budget" ? "one advance may work only so long" : stop.replaceAll("_", " ");
}

export async function advance(target: { by: string } | { to: number }): Promise<void> {
  if (isAdvancing.peek()) return;
  isAdvancing.value = true;
  await onSave(async (path) => {
    const done = await send<Advanced>("POST", `${path}/advance`, { body: target });
    const stop = done.stopped_by ? ` It stopped short: ${reasonFor(done.stopped_by)}.` : "";
    tell(
      `Advanced ${duration(done.to - done.from)}, with ${counted(done.events, "event")}.${stop}`,
    );
    lookAt(null);
  });
  isAdvancing.value = false;
  refresh();
}

export function setClock(clock: Clock): Promise<boolean> {
  return onSave((path) => send("PATCH", path, { body: { clock } })).finally(refresh);
}

export function toggleClock(): Promise<boolean> {
  return setClock({ running: !isRunning.peek() });
}

/** The service reads the text, so every way that it has of writing a time works here. */
export function lookAtText(time: string): Promise<boolean> {
  const body = encodeURIComponent(snapshot.peek()?.bodies[0]?.name ?? "");
  return onSave(async (path) => {
    lookAt((await get<BodyState>(`${path}/bodies/${body}/state`, { time })).time);
  });
}

// The look's scale is logarithmic, so that one slider reaches both seconds and a year.
export const LAST_NOTCH = 260;
const NOTCHES_PER_DECADE = 40;
const NEAREST_SECONDS = 10;

export function notchOf(offset: number): number {
  const decades = Math.log10(1 + Math.abs(offset) / NEAREST_SECONDS);
  return Math.sign(offset) * Math.min(LAST_NOTCH, Math.round(decades * NOTCHES_PER_DECADE));
}

export function offsetOf(notch: number): number {
  return Math.sign(notch) * NEAREST_SECONDS * (10 ** (Math.abs(notch) / NOTCHES_PER_DECADE) - 1);
}

export function lookAtNotch(notch: number): void {
  lookAt(notch === 0 ? null : Number((presentTime() + offsetOf(notch)).toFixed(2)));
}

export function lookFurther(notches: number): void {
  const now = presentTime();
  const notch = notchOf((lookedTime.peek() ?? now) - now) + notches;
  lookAtNotch(Math.max(-LAST_NOTCH, Math.min(LAST_NOTCH, notch)));
}
