// An open save. A wide screen shows every pane, and a narrow one shows them by turns.
import { MapView } from "../map/MapView";
import { EventLog } from "../panels/EventLog";
import { Inspector } from "../panels/Inspector";
import { TimeBar } from "../panels/TimeBar";
import { VesselList } from "../panels/VesselList";
import { pane } from "../state/screen";
import { isBehind, refresh, worldFailure } from "../state/world";
import { Failure } from "../ui/Status";
import { Tabs } from "../ui/Tabs";

const PANES = { map: "Map", vessels: "Vessels", details: "Details", log: "Events" };

function Trouble() {
  const error = worldFailure.value;
  return (
    error && (
      <div class="trouble">
        <Failure error={error} retry={refresh} />
      </div>
    )
  );
}

export function Workspace() {
  return (
    <div class="workspace" data-pane={pane.value} data-behind={isBehind.value}>
      <Trouble />
      <section class="pane pane-vessels" aria-label="Vessels">
        <VesselList />
      </section>
      <section class="pane pane-map" aria-label="Map">
        <MapView />
      </section>
      <TimeBar />
      <section class="pane pane-details" aria-label="Details">
        <Inspector />
      </section>
      <section class="pane pane-log" aria-label="Events">
        <EventLog />
      </section>
      <nav class="pane-tabs">
        <Tabs
          label="Panes"
          titles={PANES}
          chosen={pane.value}
          onChoose={(name) => (pane.value = name)}
        />
      </nav>
    </div>
  );
}
