// Starts and stops what follows the open save.
import { computed, effect, signal, untracked } from "@preact/signals";
import { token, tokenRefused } from "../api/token";
import { followLog, forgetLog } from "./log";
import { isLooking, lookedTime, saveId } from "./place";
import { followWorld, forgetWorld, hurry, refresh, save } from "./world";

const isVisible = signal(!document.hidden);

const followedSave = computed(() => (tokenRefused.value ? null : saveId.value));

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
    void [followedSave.value, token.value]; // Another token may be allowed other things.
    untracked(forgetWorld);
    untracked(forgetLog);
  });
  effect(() => {
    const id = followedSave.value;
    // The present waits for no prediction. One prediction does wait for another, since the service
    // finishes those that are dropped, and a slider would bury it in them.
    void [token.value, isLooking.value];
    return id === null ? undefined : start((stop) => followWorld(id, stop));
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
