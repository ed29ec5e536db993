import type { LogEvent } from "../api/records";
import { events, isLive, readEarlier } from "../state/log";
import { go, saveId } from "../state/place";
import { pane, tellFailure } from "../state/screen";
import { date, elapsed } from "../text/dates";
import { deed } from "../text/events";
import { Empty, Loading } from "../ui/Status";
import "./log.css";

const TONES = {
  bad: [
    "impact",
    "destroyed",
    "part_destroyed",
    "joint_broken",
    "crew_lost",
    "contract_failed",
    "set_aside",
  ],
  warn: [
    "collision",
    "flameout",
    "resource_empty",
    "command_failed",
    "crew_short",
    "funds_empty",
    "alarm",
  ],
  good: ["launched", "landed", "docked", "contract_completed"],
  future: ["soi_change", "atmosphere_entry"],
};

function toneOf(type: string): string {
  return Object.entries(TONES).find(([, types]) => types.includes(type))?.[0] ?? "muted";
}

function Entry({ event }: { event: LogEvent }) {
  function visit() {
    go({ time: String(event.time), ...(event.vessel && { vessel: event.vessel }) });
    pane.value = "map";
  }
  return (
    <li>
      <button title="Look at this moment" onClick={visit}>
        <time class="figure muted">{event.utc ? date(event.utc) : elapsed(event.time)}</time>
        <span class="dot" style={{ color: `var(--${toneOf(event.type)})` }} />
        <span class="message">
          <bdi>{event.vessel_name ?? event.vessel}</bdi> {deed(event)}
        </span>
      </button>
    </li>
  );
}

export function EventLog() {
  const logged = events.value;
  const hasEarlier = (logged?.[0]?.seq ?? 1) > 1;
  return (
    <>
      <div class="log-head">
        <h2 class="caption">Events</h2>
        <span class={isLive.value ? "link live" : "link"}>
          <span class="dot" /> {isLive.value ? "Live" : "Connecting…"}
        </span>
      </div>
      {!logged ? (
        <Loading label="Reading the log…" />
      ) : logged.length === 0 ? (
        <Empty title="Nothing has happened yet" />
      ) : (
        <div class="log">
          <ol aria-label="Events, newest first">
            {logged.map((event) => <Entry key={event.seq} event={event} />).reverse()}
          </ol>
          {hasEarlier && (
            <button class="quiet" onClick={() => readEarlier(saveId.value!).catch(tellFailure)}>
              Show earlier events
            </button>
          )}
        </div>
      )}
    </>
  );
}
