// Which vessels the list shows, and in what order.
import { computed, signal } from "@preact/signals";
import type { Vessel } from "../api/records";
import { snapshot } from "../state/world";

export const search = signal("");

const collator = new Intl.Collator(undefined, { numeric: true });

/** Sorting thousands of names would stall every reading, so the order is kept while they stay. */
let sorted = { names: [] as string[], order: [] as number[] };

const byName = computed(() => {
  const vessels = snapshot.value?.vessels ?? [];
  const names = vessels.map(({ name }) => name);
  if (names.length !== sorted.names.length || names.some((name, i) => name !== sorted.names[i])) {
    const order = [...names.keys()].sort((a, b) => collator.compare(names[a]!, names[b]!));
    sorted = { names, order };
  }
  return sorted.order.map((index) => vessels[index]!);
});

function matches({ id, name, state }: Vessel, words: string[]): boolean {
  const text = `${name} ${id} ${state?.body ?? ""} ${state?.situation ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word));
}

export const roster = computed(() => {
  const words = search.value.toLowerCase().match(/\S+/g);
  return words ? byName.value.filter((vessel) => matches(vessel, words)) : byName.value;
});
