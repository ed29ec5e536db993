// The searchable list. Only the rows in view exist, so its length costs nothing.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isGrounded, type Vessel } from "../api/records";
import { go, vesselId } from "../state/place";
import { form, pane } from "../state/screen";
import { snapshot } from "../state/world";
import { distance } from "../text/units";
import { counted } from "../text/words";
import { Empty } from "../ui/Status";
import { roster, search } from "./roster";
import { SituationDot, whereabouts } from "./Situation";
import "./list.css";

const ROW_HEIGHT = 48;
const SPARE_ROWS = 8;
const PAGE_ROWS = 10;

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE_ROWS,
  PageUp: -PAGE_ROWS,
  Home: -Infinity,
  End: Infinity,
};

const selectedIndex = () => roster.value.findIndex(({ id }) => id === vesselId.value);

function open(vessel?: Vessel) {
  if (!vessel) return;
  go({ vessel: vessel.id });
  pane.value = "details";
}

function steer(event: KeyboardEvent) {
  const step = STEPS[event.key];
  const movesCaret = event.target instanceof HTMLInputElement && !Number.isFinite(step);
  const vessels = roster.value;
  if (event.key === "Enter") {
    open(vessels[Math.max(0, selectedIndex())]);
  } else if (step !== undefined && !movesCaret) {
    event.preventDefault();
    const next = vessels[Math.max(0, Math.min(vessels.length - 1, selectedIndex() + step))];
    if (next) go({ vessel: next.id });
  }
}

function Row({ vessel, index, count }: { vessel: Vessel; index: number; count: number }) {
  const { state } = vessel;
  const aloft = state && !isGrounded(state) ? state.surface : null;
  return (
    <li
      id={`row-${index}`}
      role="option"
      aria-selected={vessel.id === vesselId.value}
      aria-posinset={index + 1}
      aria-setsize={count}
      style={{ top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
      onClick={() => open(vessel)}
    >
      <SituationDot situation={state?.situation} />
      <strong class="clipped">{vessel.name}</strong>
      <span class="clipped">{whereabouts(vessel)}</span>
      <span class="figure">{aloft && distance(aloft.altitude)}</span>
    </li>
  );
}

function Rows({ vessels }: { vessels: Vessel[] }) {
  const list = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, height: 0 });
  const measure = () =>
    setView({ top: list.current!.scrollTop, height: list.current!.clientHeight });
  const chosen = selectedIndex();

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = list.current!;
    const top = Math.max(0, chosen) * ROW_HEIGHT;
    const least = top + ROW_HEIGHT - element.clientHeight;
    if (chosen >= 0 || search.value)
      element.scrollTop = Math.min(top, Math.max(least, element.scrollTop));
    measure();
  }, [vesselId.value, chosen >= 0, search.value]);

  const first = Math.max(0, Math.floor(view.top / ROW_HEIGHT) - SPARE_ROWS);
  const last = Math.ceil((view.top + view.height) / ROW_HEIGHT) + SPARE_ROWS;
  return (
    <div
      ref={list}
      class="rows"
      role="listbox"
      aria-label="Vessels"
      aria-activedescendant={chosen >= 0 ? `row-${chosen}` : undefined}
      tabIndex={0}
      onScroll={measure}
      onKeyDown={steer}
    >
      <ul role="presentation" style={{ height: `${vessels.length * ROW_HEIGHT}px` }}>
        {vessels.slice(first, last).map((vessel, offset) => (
          <Row key={vessel.id} vessel={vessel} index={first + offset} count={vessels.length} />
        ))}
      </ul>
    </div>
  );
}

export function VesselList() {
  const vessels = roster.value;
  const total = snapshot.value?.vessels.length ?? 0;
  const share = vessels.length < total ? `${vessels.length.toLocaleString("en")} of ` : "";
  return (
    <>
      <div class="list-head">
        <input
          id="vessel-search"
          type="search"
          aria-label="Search vessels"
          placeholder="Name, body or situation"
          autocomplete="off"
          value={search.value}
          onInput={(event) => (search.value = event.currentTarget.value)}
          onKeyDown={steer}
        />
        <h2 class="caption" aria-live="polite">
          {share + counted(total, "vessel")}
        </h2>
      </div>
      {vessels.length > 0 ? (
        <Rows vessels={vessels} />
      ) : total > 0 ? (
        <Empty title="No vessel matches" />
      ) : (
        <Empty title="No vessels yet">
          <button onClick={() => (form.value = { kind: "launch" })}>Launch the first</button>
        </Empty>
      )}
    </>
  );
}
