// The open save, kept current. An advance may log no event, so its record is also polled.
import { batch, computed, signal } from "@preact/signals";
import { ApiError, asError, get, savePath } from "../api/client";
import type { Save } from "../api/records";
import { pause } from "./pause";
import { lookedTime, vesselId } from "./place";
import { readSnapshot, type Snapshot } from "./snapshot";
import { hearTime } from "./time";

export type { PlacedBody, Snapshot } from "./snapshot";

const POLL_MS = 1000;
const COSTLY_RETRY_MS = 60_000;

/** A save that keeps changing is read again only after this many times what the last read took. */
const REST_RATIO = 4;

export const save = signal<Save | null>(null);
export const snapshot = signal<Snapshot | null>(null);
export const worldFailure = signal<Error | null>(null);

/** Counts the changes of the save that have been read. */
export const revision = signal(0);

export const hasWorld = computed(() => snapshot.value !== null);

/** Whether the snapshot is of another time than the one that is looked at. */
export const isBehind = computed(() => snapshot.value?.looked !== lookedTime.value);

export const selected = computed(() => snapshot.value?.byId.get(vesselId.value ?? "") ?? null);

let changes = 0;
let restUntil = 0;
let alarm = new AbortController();

/** Notes that the save has changed, to be read in due course. */
export function noteChange(): void {
  changes++;
}

/** Looks at the save without delay. */
export function hurry(): void {
  restUntil = 0;
  alarm.abort();
}

export function refresh(): void {
  noteChange();
  hurry();
}

/** What the snapshot was read for, or null if it must be read again. */
let last: { version: string; looked: number | null } | null = null;

async function look(id: string, stop: AbortSignal): Promise<void> {
  const record = await get<Save>(savePath(id), {}, stop);
  stop.throwIfAborted();
  hearTime(record);
  if (JSON.stringify(record) !== JSON.stringify(save.peek())) save.value = record;

  const wanted = { version: `${changes} ${record.time}`, looked: lookedTime.peek() };
  const hasChanged = wanted.version !== last?.version;
  const began = performance.now();
  if (wanted.looked === last?.looked && (!hasChanged || began < restUntil)) return;

  const fresh = await readSnapshot(record, wanted.looked, stop);
  stop.throwIfAborted();
  last = wanted;
  batch(() => {
    snapshot.value = fresh;
    if (hasChanged) revision.value++;
  });
  const ended = performance.now();
  if (!alarm.signal.aborted) restUntil = ended + Math.max(POLL_MS, REST_RATIO * (ended - began));
}

export function forgetWorld(): void {
  last = null;
  batch(() => {
    snapshot.value = save.value = worldFailure.value = null;
  });
}

/** Shows a failure, and gives how long to wait before the next try. */
function noteFailure(thrown: unknown, spent: number): number {
  const code = thrown instanceof ApiError ? thrown.code : undefined;
  batch(() => {
    if (code === "not_found") forgetWorld();
    worldFailure.value = asError(thrown);
  });
  return code === "too_costly" ? COSTLY_RETRY_MS : POLL_MS + REST_RATIO * spent;
}

/** Keeps the signals above current until `stop`. A hidden tab asks for nothing new. */
export async function followWorld(id: string, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    const woken = (alarm = new AbortController()).signal;
    const began = performance.now();
    let delay = POLL_MS;
    try {
      if (!document.hidden || !last) await look(id, stop);
      worldFailure.value = null;
    } catch (thrown) {
      if (stop.aborted) return;
      delay = noteFailure(thrown, performance.now() - began);
      last = null;
    }
    await pause(delay, stop, woken);
  }
}
