// The selected vessel's altitude, speed, resources and mass, past and predicted.

import { signal } from "@preact/signals";
import type { Vessel } from "../api/records";
import { revision, save, selected } from "../state/world";
import { DAY, HOUR, MINUTE, YEAR } from "../text/units";
import { Empty, Failure, Loading } from "../ui/Status";
import { useLoad } from "../ui/useLoad";
import { Charts } from "./Charts";
import { readHistory } from "./history";
import "./plots.css";

/** How far to look each way. Null is one orbit, or an hour for a vessel that has none. */
const SPANS = { "10m": 10 * MINUTE, Orbit: null, "1d": DAY, "30d": 30 * DAY, "1y": YEAR };
type SpanName = keyof typeof SPANS;

/** It lasts from one vessel to the next. */
const spanName = signal<SpanName>("Orbit");

function isLow({ state }: Vessel): boolean {
  return ["landed", "splashed", "flying"].includes(state?.situation ?? "");
}

function secondsOf(name: SpanName, vessel: Vessel): number {
  return SPANS[name] ?? (isLow(vessel) ? null : vessel.state?.orbit?.period) ?? HOUR;
}

function Content({ saveId, vessel, now }: { saveId: string; vessel: Vessel; now: number }) {
  const span = secondsOf(spanName.value, vessel);
  const query = { save: saveId, vessel: vessel.id, launched: vessel.launched ?? now, now, span };
  const { value, error, retry } = useLoad(
    (signal) => readHistory(query, signal),
    [saveId, vessel.id, spanName.value],
    revision.value,
  );
  if (error) return <Failure error={error} retry={retry} />;
  if (!value) return <Loading label="Predicting" />;
  return (
    <>
      {value.gap && <Failure error={value.gap} retry={retry} />}
      {value.samples.length > 0 ? (
        <Charts history={value} isLow={isLow(vessel)} />
      ) : (
        <Empty title="Nothing to plot">Throughout this span the vessel is a wreck.</Empty>
      )}
    </>
  );
}

export function Plots() {
  if (!save.value || !selected.value) return null;
  if (selected.value.state?.body === null) {
    return <Empty title="Nothing to plot">This vessel has no place.</Empty>;
  }
  return (
    <div class="plots">
      <div class="plots-bar">
        <div class="segmented" role="group" aria-label="Span, each way from now">
          {(Object.keys(SPANS) as SpanName[]).map((name) => (
            <button
              type="button"
              aria-pressed={name === spanName.value}
              onClick={() => (spanName.value = name)}
            >
              {name}
            </button>
          ))}
        </div>
        <ul class="plots-key muted">
          <li>Past</li>
          <li>Predicted</li>
        </ul>
      </div>
      <Content saveId={save.value.id} vessel={selected.value} now={save.value.time} />
    </div>
  );
}
