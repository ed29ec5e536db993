// The time that is shown. While the save's clock runs, it is carried on between readings.
import { computed, effect, signal } from "@preact/signals";
import type { Save } from "../api/records";
import { go, isLooking, lookedTime } from "./place";

/** In wall seconds: how far the page may drift from a reading, and go on without one. */
const MOST_DRIFT = 1;
const MOST_COASTING = 3;

const TICK_MS = 250;

const wallTime = () => performance.now() / 1000;

const anchor = signal({ time: 0, wall: 0, rate: 0 });
let lastHeard = 0;

/** The save's own time. */
export function presentTime(): number {
  const { time, wall, rate } = anchor.peek();
  return time + rate * (Math.min(wallTime(), lastHeard + MOST_COASTING) - wall);
}

export function viewTime(): number {
  return lookedTime.peek() ?? presentTime();
}

/** Takes a reading. One that agrees with the page moves nothing, so motion stays smooth. */
export function hearTime(save: Save): void {
  const rate = save.clock?.running ? (save.clock.rate ?? 1) : 0;
  lastHeard = wallTime();
  if (rate !== anchor.peek().rate || Math.abs(presentTime() - save.time) > MOST_DRIFT * rate) {
    anchor.value = { time: save.time, wall: lastHeard, rate };
  }
}

export const isRunning = computed(() => anchor.value.rate > 0);
export const isMoving = computed(() => isRunning.value && !isLooking.value);

/** `presentTime` and `viewTime` for text, which changes only a few times a second. */
export const shownPresent = signal(0);
export const shownTime = computed(() => lookedTime.value ?? shownPresent.value);

effect(() => {
  const show = () => (shownPresent.value = presentTime());
  const timer = anchor.value.rate > 0 ? window.setInterval(show, TICK_MS) : undefined;
  show();
  return () => clearInterval(timer);
});

/** Shows a past or predicted time, or with null the present. The save does not change. */
export function lookAt(time: number | null): void {
  go({ time: time === null ? null : String(time) });
}
