// The charts of one history, with the readout and the events that they share.

import { useMemo, useState } from "preact/hooks";
import { lookAt, shownTime } from "../state/time";
import { save } from "../state/world";
import { moment } from "../text/dates";
import { deed } from "../text/events";
import { Chart } from "./Chart";
import type { History, Sample } from "./history";
import { isLoss, offset } from "./options";
import { quantitiesOf } from "./quantities";

const MOST_EVENTS = 12;
const HELP = "Plots. Left and right arrows move the readout, and Enter shows its time on the map.";
/** In samples. */
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -20,
  PageDown: 20,
};

function nearest(samples: readonly Sample[], time: number): Sample {
  return samples.reduce((a, b) => (Math.abs(b.time - time) < Math.abs(a.time - time) ? b : a));
}

function Events({ events, now }: History) {
  const shown = [...events]
    .sort((a, b) => Math.abs(a.time - now) - Math.abs(b.time - now))
    .slice(0, MOST_EVENTS)
    .sort((a, b) => a.time - b.time);
  return (
    <ol class="plots-events" aria-label="Marked events">
      {shown.map((event, index) => (
        <li key={index} class={isLoss(event.type) ? "loss" : ""}>
          <span class="figure">{offset(event.time - now)}</span> <span>{deed(event)}</span>
        </li>
      ))}
      {events.length > shown.length && <li class="muted">+{events.length - shown.length} more</li>}
    </ol>
  );
}

/** `history` has at least one sample. */
export function Charts({ history, isLow }: { history: History; isLow: boolean }) {
  const { samples, now } = history;
  const quantities = useMemo(() => quantitiesOf(history, isLow), [history, isLow]);
  const [pointed, setPointed] = useState<number | null>(null);
  const sample = nearest(samples, pointed ?? shownTime.value);

  const choose = (time: number) => {
    const chosen = nearest(samples, time).time;
    lookAt(chosen === now ? null : chosen);
  };
  const press = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (event.key === "Enter") choose(sample.time);
    if (step === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(samples.length - 1, samples.indexOf(sample) + step));
    setPointed(samples[index]?.time ?? null);
  };
  return (
    <>
      <div
        class="plots-charts"
        role="group"
        aria-label={HELP}
        tabIndex={0}
        onKeyDown={press}
        onBlur={() => setPointed(null)}
      >
        <p class="plots-readout figure">
          <span>{moment(sample.time, save.value)}</span>
          <span class="muted">
            {offset(sample.time - now)} · {sample.body}
          </span>
        </p>
        {quantities.map((quantity) => (
          <Chart
            key={quantity.key}
            {...{ history, quantity, sample }}
            onPoint={setPointed}
            onChoose={choose}
          />
        ))}
      </div>
      {history.events.length > 0 && <Events {...history} />}
    </>
  );
}
