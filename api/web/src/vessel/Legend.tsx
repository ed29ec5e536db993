// What the colours of the vessel's picture mean.

import { force } from "../text/units";
import { counted } from "../text/words";
import {
  FORCE_RAMP,
  greatestForce,
  islandColour,
  isMeasured,
  LIMIT_RAMP,
  shareOfLimit,
  UNMEASURED,
} from "./loads";
import type { Structure } from "./structure";

const MOST_ISLANDS = 7;

function Swatch({ colour }: { colour: string }) {
  return <span class="parts-swatch" style={{ background: colour }} />;
}

function Ramp({ title, ramp, top }: { title: string; ramp: readonly string[]; top: string }) {
  return (
    <li class="parts-ramp">
      <span>{title}</span>
      <span class="figure muted">0</span>
      <span style={{ background: `linear-gradient(to right, ${ramp.join()})` }} />
      <span class="figure muted">{top}</span>
    </li>
  );
}

export function IslandLegend({ islands }: Structure) {
  return (
    <ul class="parts-legend" aria-label="Islands">
      {islands.slice(0, MOST_ISLANDS).map(({ id, main, parts }, index) => (
        <li key={id}>
          <Swatch colour={islandColour(index)} />
          {main ? "Main island" : id} <span class="muted">{counted(parts.length, "part")}</span>
        </li>
      ))}
      {islands.length > MOST_ISLANDS && (
        <li class="muted">and {islands.length - MOST_ISLANDS} more, in the same colours</li>
      )}
    </ul>
  );
}

export function LoadLegend({ edges }: Structure) {
  const measured = edges.filter(({ record }) => isMeasured(record));
  const limited = measured.filter(({ record }) => shareOfLimit(record) !== null);
  return (
    <ul class="parts-legend" aria-label="Loads">
      {limited.length > 0 && <Ramp title="Of break limit" ramp={LIMIT_RAMP} top="100%" />}
      {limited.length < measured.length && (
        <Ramp title="Unbreakable" ramp={FORCE_RAMP} top={force(greatestForce(edges))} />
      )}
      {measured.length < edges.length && (
        <li>
          <Swatch colour={UNMEASURED} />
          No load yet <span class="muted">It is found in physics, near an observer.</span>
        </li>
      )}
      {edges.length === 0 && <li class="muted">A single part has no edges.</li>}
    </ul>
  );
}
