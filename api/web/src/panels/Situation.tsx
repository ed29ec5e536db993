import type { Situation, Vessel } from "../api/records";
import { snapshot } from "../state/world";

const PHRASES: Record<Situation, string> = {
  orbiting: "Orbiting",
  escaping: "Escaping",
  suborbital: "Suborbital over",
  flying: "Flying over",
  landed: "Landed on",
  splashed: "Splashed down on",
  destroyed: "Destroyed at",
};

export function whereabouts({ state, damage, docked_to }: Vessel): string {
  if (damage) return "Damaged";
  if (docked_to) return `Docked to ${snapshot.value?.byId.get(docked_to)?.name ?? docked_to}`;
  if (!state) return "Not there at this time";
  return state.situation && state.body ? `${PHRASES[state.situation]} ${state.body}` : "Not placed";
}

export function SituationDot({ situation }: { situation?: Situation | null }) {
  return <span class="dot" style={{ color: `var(--${situation ?? "muted"})` }} />;
}
