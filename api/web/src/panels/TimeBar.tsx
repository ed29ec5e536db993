// The clock and the advance, which change the save, and the look, which does not.
import { useComputed } from "@preact/signals";
import {
  advance,
  isAdvancing,
  LAST_NOTCH,
  lookAtNotch,
  lookAtText,
  notchOf,
  setClock,
  toggleClock,
} from "../state/actions";
import { isLooking, lookedTime } from "../state/place";
import { isRunning, lookAt, shownPresent, shownTime } from "../state/time";
import { isBehind, save, worldFailure } from "../state/world";
import { moment } from "../text/dates";
import { amount, DAY, duration, HOUR, MINUTE } from "../text/units";
import { Icon } from "../ui/Icon";
import "./time.css";

const RATES = [1, 5, 10, 50, 100, 1000, 10_000, 100_000];
const MARKS = [30 * DAY, DAY, HOUR, MINUTE].flatMap((offset) => [-offset, offset]);

function onText(act: (text: string) => unknown) {
  return (event: SubmitEvent) => {
    event.preventDefault();
    act((event.currentTarget as HTMLFormElement).querySelector("input")!.value.trim());
  };
}

function Clock() {
  const rate = useComputed(() => save.value?.clock?.rate ?? 1).value;
  const rates = [...new Set([...RATES, rate])].sort((a, b) => a - b);
  const action = isRunning.value ? "Pause the clock" : "Run the clock";

  function choose(menu: HTMLSelectElement) {
    // If it is refused, nothing is drawn again, and the menu would go on showing the wish.
    const restore = () => (menu.value = String(rate));
    void setClock({ rate: Number(menu.value) }).then((isDone) => isDone || restore());
  }

  return (
    <div class="clock">
      <button
        class={isRunning.value ? "primary" : ""}
        aria-label={action}
        title={action}
        onClick={toggleClock}
      >
        <Icon name={isRunning.value ? "pause" : "play"} />
      </button>
      <select
        aria-label="Clock rate"
        value={rate}
        onChange={(event) => choose(event.currentTarget)}
      >
        {rates.map((each) => (
          <option key={each} value={each}>
            {amount(each)}×
          </option>
        ))}
      </select>
    </div>
  );
}

function Readout() {
  const offset = shownTime.value - shownPresent.value;
  const tense = offset < 0 ? `Past, ${duration(-offset)} ago` : `Predicted, in ${duration(offset)}`;
  return (
    <div class="readout figure">
      <span role="timer" aria-label="Time shown">
        {moment(shownTime.value, save.value)}
      </span>
      <span class="tense">
        {isLooking.value ? tense : isRunning.value ? "Now, running" : "Now, paused"}
        {isBehind.value && !worldFailure.value && " · reading…"}
      </span>
    </div>
  );
}

function Advance() {
  const looked = lookedTime.value;
  const isAhead = useComputed(() => shownTime.value > shownPresent.value).value;
  const isBusy = isAdvancing.value;
  if (looked !== null && isAhead) {
    return (
      <div class="advance">
        <button aria-disabled={isBusy} onClick={() => advance({ to: looked })}>
          {isBusy ? "Advancing…" : "Advance to here"}
        </button>
      </div>
    );
  }
  return (
    <form class="advance segmented" onSubmit={onText((by) => advance({ by }))}>
      <input
        aria-label="Advance by"
        title="Such as 90m or 1d 6h"
        required
        defaultValue="1h"
        autocapitalize="off"
      />
      <button aria-disabled={isBusy}>{isBusy ? "Advancing…" : "Advance"}</button>
    </form>
  );
}

function Scale() {
  const offset = shownTime.value - shownPresent.value;
  return (
    <div class="scale">
      <input
        type="range"
        aria-label="Look at the past or the future"
        aria-valuetext={offset === 0 ? "now" : duration(offset)}
        min={-LAST_NOTCH}
        max={LAST_NOTCH}
        value={notchOf(offset)}
        onInput={(event) => lookAtNotch(event.currentTarget.valueAsNumber)}
      />
      <div class="marks" aria-hidden="true">
        {[0, ...MARKS].map((mark) => (
          <span
            class={Math.abs(mark) === MINUTE || Math.abs(mark) === DAY ? "minor" : ""}
            style={{ left: `${50 + (50 * notchOf(mark)) / LAST_NOTCH}%` }}
          >
            {mark === 0 ? "now" : `${mark > 0 ? "+" : ""}${duration(mark)}`}
          </span>
        ))}
      </div>
    </div>
  );
}

export function TimeBar() {
  return (
    <section class={isLooking.value ? "time-bar looking" : "time-bar"} aria-label="Time">
      <div class="time-row">
        <Clock />
        <Readout />
        <Advance />
      </div>
      <div class="time-row">
        <Scale />
        <form class="look segmented" onSubmit={onText(lookAtText)}>
          <input
            aria-label="Look at a time"
            title="Such as now+2h, 30d or a date"
            placeholder="Look at…"
            required
            autocapitalize="off"
          />
          <button type="button" aria-disabled={!isLooking.value} onClick={() => lookAt(null)}>
            Now
          </button>
        </form>
      </div>
    </section>
  );
}
