// What each body looks like. The surfaces are invented: only their colours recall the real ones.

import { Vector3 } from "three";
import type { Planet } from "../model/system";
import { rgb } from "./colours";
import { randomFrom } from "./random";

interface Style {
  low: string;
  high: string;
  sea?: string;
  air?: string;
  /** The sine of the latitude at which ice begins. */
  ice?: number;
  clouds?: boolean;
  /** Belts of cloud, with no ground. */
  banded?: boolean;
}

const STAR: Style = { low: "#ffa53d", high: "#fff6dc", air: "#ffc670" };
const GREY: Style = { low: "#5c5e65", high: "#b9b8b5" };
const LIVING: Style = { low: "#3a6b3c", high: "#a8966c", air: "#5aa2ff", ice: 0.92, clouds: true };
const RUSTY: Style = { low: "#7d3c24", high: "#d98a55", air: "#e0a184", ice: 0.93 };
const SCORCHED: Style = { low: "#5d4c40", high: "#b39c85" };

const STYLES = new Map<string, Style>([
  ["Kerbin", LIVING],
  ["Mun", GREY],
  ["Minmus", { low: "#6fa894", high: "#c9eedb" }],
  ["Moho", SCORCHED],
  ["Eve", { low: "#603a85", high: "#ab7fc4", sea: "#4a3a78", air: "#c08cff", clouds: true }],
  ["Gilly", SCORCHED],
  ["Duna", RUSTY],
  ["Ike", GREY],
  ["Dres", GREY],
  ["Jool", { low: "#37801f", high: "#a5d662", air: "#9be070", banded: true }],
  ["Laythe", { ...LIVING, low: "#8d8468" }],
  ["Vall", { low: "#6a929e", high: "#cfe6ea" }],
  ["Tylo", { low: "#807a74", high: "#dbd5cc" }],
  ["Bop", SCORCHED],
  ["Pol", { low: "#93834e", high: "#dfcf98" }],
  ["Eeloo", { low: "#a39580", high: "#e9eeee" }],
  ["Mercury", SCORCHED],
  ["Venus", { low: "#cfae72", high: "#f6e9c6", air: "#ffe3a8", banded: true }],
  ["Earth", LIVING],
  ["Moon", GREY],
  ["Mars", RUSTY],
  ["Jupiter", { low: "#a06a45", high: "#efe0c6", air: "#e8d2b0", banded: true }],
  ["Saturn", { low: "#bb9d68", high: "#efe1b8", air: "#f0dfb0", banded: true }],
  ["Uranus", { low: "#86c4cf", high: "#c3ecee", air: "#b0ecf4", banded: true }],
  ["Neptune", { low: "#3560c4", high: "#79a6ee", air: "#78a8ff", banded: true }],
]);

/** Above any sine. */
const NO_ICE = 2;

export interface Look {
  low: Vector3;
  high: Vector3;
  sea: Vector3;
  air: Vector3;
  /** Of its dot and its orbit. */
  tint: Vector3;
  /** Where in the noise its surface is cut from. */
  seed: Vector3;
  ice: number;
  clouds: boolean;
  banded: boolean;
}

function invent(random: () => number): Style {
  const hue = Math.floor(360 * random());
  return { low: `hsl(${hue}, 22%, 36%)`, high: `hsl(${hue + 20}, 28%, 72%)` };
}

function compose(planet: Planet): Look {
  const random = randomFrom(planet.name);
  const style = planet.isStar ? STAR : (STYLES.get(planet.name) ?? invent(random));
  return {
    low: rgb(style.low),
    high: rgb(style.high),
    sea: rgb(style.sea ?? "#143f73"),
    air: rgb(style.air ?? "#8fb8f0"),
    tint: rgb(style.air ?? style.high),
    seed: new Vector3(random(), random(), random()).multiplyScalar(16),
    ice: style.ice ?? NO_ICE,
    clouds: style.clouds ?? false,
    banded: style.banded ?? false,
  };
}

const looks = new WeakMap<Planet, Look>();

export function lookOf(planet: Planet): Look {
  let look = looks.get(planet);
  if (!look) looks.set(planet, (look = compose(planet)));
  return look;
}
