// What can be plotted of a vessel.

import { distance, mass, speed, unitOf } from "../text/units";
import { label } from "../text/words";
import type { History, Sample } from "./history";

export interface Quantity {
  key: string;
  title: string;
  of(sample: Sample): number | undefined;
  write(value: number | undefined): string;
  /** Its axis runs from 0 to this. */
  capacity?: number;
}

function resources(samples: readonly Sample[]): Quantity[] {
  const capacities = new Map<string, number>();
  for (const sample of samples) {
    for (const [name, { capacity }] of Object.entries(sample.resources ?? {})) {
      capacities.set(name, Math.max(capacity, capacities.get(name) ?? 0));
    }
  }
  return [...capacities].map(([name, capacity]) => ({
    key: `resources.${name}`,
    title: label(name),
    of: (sample) => sample.resources?.[name]?.amount,
    write: unitOf(name),
    capacity,
  }));
}

/** `isLow` says that the vessel is on the ground or in the air, where ground speed matters. */
export function quantitiesOf({ samples }: History, isLow: boolean): Quantity[] {
  const hasGround = samples.some((sample) => sample.surface);
  const overGround = hasGround && isLow;
  const all: Quantity[] = [
    {
      key: "altitude",
      title: hasGround ? "Altitude" : "Distance",
      of: ({ surface, position }) => surface?.altitude ?? Math.hypot(...position),
      write: distance,
    },
    {
      key: "speed",
      title: overGround ? "Speed over the ground" : "Speed",
      of: ({ surface, velocity }) => (overGround ? surface?.speed : Math.hypot(...velocity)),
      write: speed,
    },
    ...resources(samples),
    { key: "mass", title: "Mass", of: (sample) => sample.mass, write: mass },
  ];
  return all.filter((quantity) => samples.some((sample) => quantity.of(sample) !== undefined));
}

export type Columns = [times: number[], past: (number | null)[], predicted: (number | null)[]];

/** Times count from now. The two lines share the present. */
export function columnsOf({ samples, now }: History, quantity: Quantity): Columns {
  const side = (sign: number) =>
    samples.map((sample) =>
      sign * (sample.time - now) < 0 ? null : (quantity.of(sample) ?? null),
    );
  return [samples.map(({ time }) => time - now), side(-1), side(1)];
}
