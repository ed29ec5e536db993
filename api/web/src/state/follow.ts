// Starts and stops what follows the open save.
import { computed, effect, signal, untracked } from "@preact/signals";
import { token, tokenRefused } from "../api/token";
import { followLog, forgetLog } from "./log";
import { lookedTime, saveId } from "./place";
import { followWorld, forgetWorld, hurry, refresh, save } from "./world";

const isVisible = signal(!document.hidden);

/** A browser allows few connections to one host, so a hidden tab gives up its stream. */
const streamedSave = computed(() => (isVisible.value ? save.value?.id : undefined));

/** Runs a task until the effect that returns this runs again. */
function start(task: (stop: AbortSignal) => Promise<void>): () => void {
  const stopper = new AbortController();
  untracked(() => void task(stopper.signal));
  return () => stopper.abort();
}

export function followOpenSave(): void {
  effect(() => {
    const id = saveId.value;
    void token.value; // Another token may be allowed other things.
    untracked(forgetWorld);
    untracked(forgetLog);
    return id === null || tokenRefused.value ? undefined : start((stop) => followWorld(id, stop));
  });
  effect(() => {
    const id = streamedSave.value;
    return id === undefined ? undefined : start((stop) => followLog(id, stop));
  });
  lookedTime.subscribe(hurry);
  document.addEventListener("visibilitychange", () => {
    isVisible.value = !document.hidden;
    refresh();
  });
}
