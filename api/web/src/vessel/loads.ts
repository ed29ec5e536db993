// How hard an edge is worked, and the colours of edges and islands.

import { Color } from "three";
import type { Edge, EdgeRecord } from "./structure";

/** Okabe and Ito's colours, which stay apart under each kind of colour blindness. */
const ISLAND_COLOURS = [
  "#56b4e9",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#f0e442",
  "#0072b2",
  "#d55e00",
];

/** Both ramps only grow lighter, so they read without their hues. */
export const LIMIT_RAMP = ["#7a3aa8", "#d8456c", "#f98e1b", "#fcf4a3"];
export const FORCE_RAMP = ["#3f5aa8", "#2a9d9b", "#6fd06a", "#e6f5b0"];
export const UNMEASURED = "#77808f";

export function islandColour(index: number): string {
  return ISLAND_COLOURS[index % ISLAND_COLOURS.length] ?? UNMEASURED;
}

export const isMeasured = ({ load }: EdgeRecord): boolean => typeof load?.force === "number";

/** The greater share of its two break limits, or null if it has neither or no load. */
export function shareOfLimit(edge: EdgeRecord): number | null {
  const { load, break_force: force, break_torque: torque } = edge;
  if (!isMeasured(edge) || (force === undefined && torque === undefined)) return null;
  return Math.max(
    (load?.force ?? 0) / (force || Infinity),
    (load?.torque ?? 0) / (torque || Infinity),
  );
}

const forceOf = ({ record }: Edge) => record.load?.force ?? 0;

/** The top of the scale for edges that cannot break. It is at least 1 N, lest round-off glow. */
export function greatestForce(edges: readonly Edge[]): number {
  const unbreakable = edges.filter(({ record }) => shareOfLimit(record) === null);
  return unbreakable.reduce((greatest, edge) => Math.max(greatest, forceOf(edge)), 1);
}

/** Those nearest to breaking come first, and then those with the most force. */
export function byLoad(edges: readonly Edge[]): Edge[] {
  const share = ({ record }: Edge) => shareOfLimit(record) ?? -1;
  return [...edges].sort((a, b) => share(b) - share(a) || forceOf(b) - forceOf(a));
}

function along(ramp: readonly string[], share: number): Color {
  const place = Math.min(1, share) * (ramp.length - 1);
  const below = Math.floor(place);
  return new Color(ramp[below]).lerp(new Color(ramp[Math.ceil(place)]), place - below);
}

export function edgeColour(edge: Edge, greatest: number): Color {
  if (!isMeasured(edge.record)) return new Color(UNMEASURED);
  const share = shareOfLimit(edge.record);
  return share === null ? along(FORCE_RAMP, forceOf(edge) / greatest) : along(LIMIT_RAMP, share);
}
