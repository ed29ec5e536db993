// The saves that the token may see.
import { effect, signal, untracked } from "@preact/signals";
import { asError, getAll } from "../api/client";
import type { Save } from "../api/records";
import { token, tokenRefused } from "../api/token";
import { go, saveId } from "./place";

export const saves = signal<Save[] | null>(null);
export const savesFailure = signal<Error | null>(null);

let readings = 0;

/** Reads the list, and opens the first sound save if none is open. */
export async function readSaves(): Promise<void> {
  const reading = ++readings;
  savesFailure.value = null;
  try {
    const listed = await getAll<Save>("v1/saves");
    if (reading !== readings) return;
    const first = listed.find((each) => !each.damage) ?? listed[0];
    if (saveId.peek() === null && first) go({ save: first.id });
    saves.value = listed;
  } catch (thrown) {
    if (reading === readings) savesFailure.value = asError(thrown);
  }
}

export function followSaves(): void {
  effect(() => {
    void [token.value, saveId.value];
    if (!tokenRefused.value) untracked(() => void readSaves());
  });
  addEventListener("focus", () => void readSaves());
}
