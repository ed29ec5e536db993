// Quantities in SI, as text with a unit that suits their size.

type Quantity = number | null | undefined;
type Scale = readonly (readonly [size: number, unit: string])[];

const NOTHING = "—";
const DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** A unit is kept up to this many of it, since 2,246 m/s says more than 2.246 km/s. */
const LARGEST_COUNT = 10_000;

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 365 * DAY;

const exists = (value: Quantity): value is number => Number.isFinite(value);

export function amount(value: Quantity): string {
  if (!exists(value)) return NOTHING;
  const rounded = Math.abs(value) < 5e-4 ? 0 : value;
  return (Math.abs(value) >= 1000 ? WHOLE : DIGITS).format(rounded).replace("-", "−");
}

function scaled(scale: Scale): (value: Quantity) => string {
  return (value) => {
    if (!exists(value)) return NOTHING;
    const [size, unit] =
      scale.find(([each]) => Math.abs(value) < LARGEST_COUNT * each) ?? scale.at(-1)!;
    return `${amount(value / size)} ${unit}`;
  };
}

// prettier-ignore
export const distance = scaled([[1, "m"], [1e3, "km"], [1e6, "Mm"], [1e9, "Gm"]]);
// prettier-ignore
export const speed = scaled([[1, "m/s"], [1e3, "km/s"]]);
// prettier-ignore
export const mass = scaled([[1, "kg"], [1e3, "t"]]);
// prettier-ignore
export const force = scaled([[1, "N"], [1e3, "kN"], [1e6, "MN"]]);

// prettier-ignore
export const energy = scaled([[1, "J"], [1e3, "kJ"], [1e6, "MJ"]]);

const IN_KILOGRAMS = "fuel oxidizer solid_fuel monopropellant xenon ore food water oxygen";

/** Gives the writer of a resource's amounts. A save's own are in units that only it knows. */
export function unitOf(resource: string): (value: Quantity) => string {
  if (resource === "charge") return energy;
  return IN_KILOGRAMS.split(" ").includes(resource) ? mass : amount;
}

export function angle(degrees: Quantity): string {
  if (!exists(degrees)) return NOTHING;
  return `${Number(degrees.toFixed(2)) < 0 ? "−" : ""}${Math.abs(degrees).toFixed(2)}°`;
}

// prettier-ignore
const SPANS: Scale = [[YEAR, "y"], [DAY, "d"], [HOUR, "h"], [MINUTE, "m"], [1, "s"]];

/** Gives the two largest units, such as "1d 6h", which the service also reads. */
export function duration(seconds: Quantity): string {
  if (!exists(seconds)) return NOTHING;
  if (seconds < 0) return `−${duration(-seconds)}`;
  if (seconds < 10) return `${Number(seconds.toFixed(2))}s`;
  const whole = Math.round(seconds);
  const first = SPANS.findIndex(([size]) => whole >= size);
  const [size, unit] = SPANS[first]!;
  const [nextSize, nextUnit] = SPANS[first + 1] ?? [1, ""];
  const rest = Math.floor((whole % size) / nextSize);
  return `${Math.floor(whole / size)}${unit}${rest > 0 ? ` ${rest}${nextUnit}` : ""}`;
}
