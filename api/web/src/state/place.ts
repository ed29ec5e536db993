// What the page is looking at. It lives in the URL's fragment, so a link or a reload restores it.
import { computed, signal } from "@preact/signals";

const KEYS = ["page", "save", "vessel", "body", "tab", "time"] as const;
type Key = (typeof KEYS)[number];
export type Place = Record<Key, string | null>;

/** A change of these is a step in the browser's history. */
const STEPS: readonly Key[] = ["page", "save"];

/** Browsers limit how often the address may change, and a slider would pass that limit. */
const WRITE_DELAY_MS = 150;

function read(): Place {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) || null])) as Place;
}

const place = signal(read());
let pendingWrite: number | undefined;

addEventListener("popstate", () => {
  clearTimeout(pendingWrite);
  place.value = read();
});

export const pageName = computed(() => place.value.page);
export const saveId = computed(() => place.value.save);
export const vesselId = computed(() => place.value.vessel);
export const focusBody = computed(() => place.value.body);
export const tabName = computed(() => place.value.tab);

/** The past or predicted time that is shown, or null for the save's own. */
export const lookedTime = computed(() => {
  const time = Number(place.value.time ?? NaN);
  return Number.isFinite(time) ? time : null;
});

export const isLooking = computed(() => lookedTime.value !== null);

function fragmentOf(target: Place): string {
  const pairs = KEYS.flatMap((key) => (target[key] === null ? [] : [[key, target[key]]]));
  return `#${new URLSearchParams(pairs)}`;
}

/** Gives the link to here, with some changes. */
export function linkTo(changes: Partial<Place>): string {
  return fragmentOf({ ...place.value, ...changes });
}

export function go(changes: Partial<Place>): void {
  const before = place.peek();
  const after = { ...before, ...changes };
  clearTimeout(pendingWrite);
  if (before.save !== null && STEPS.some((key) => before[key] !== after[key])) {
    history.pushState(null, "", fragmentOf(after));
  } else {
    const write = () => history.replaceState(null, "", fragmentOf(after));
    pendingWrite = window.setTimeout(write, WRITE_DELAY_MS);
  }
  place.value = after;
}

export function openSave(save: string | null): void {
  go({ page: null, save, vessel: null, body: null, time: null });
}
