import { Plots } from "../plots/Plots";
import { go, tabName, vesselId } from "../state/place";
import { selected } from "../state/world";
import { Icon } from "../ui/Icon";
import { Tabs } from "../ui/Tabs";
import { VesselView } from "../vessel/VesselView";
import { Facts } from "./Facts";
import { Overview } from "./Overview";
import { SituationDot, whereabouts } from "./Situation";
import "./inspector.css";

const TABS = { facts: "Facts", parts: "Parts", plots: "Plots" };

export function Inspector() {
  const vessel = selected.value;
  if (!vessel) return <Overview missing={vesselId.value} />;
  const tab = tabName.value === "parts" || tabName.value === "plots" ? tabName.value : "facts";
  return (
    <>
      <div class="inspector-head">
        <h2>{vessel.name}</h2>
        <p class="muted">
          <SituationDot situation={vessel.state?.situation} /> {whereabouts(vessel)}
        </p>
        <button class="quiet" aria-label="Select nothing" onClick={() => go({ vessel: null })}>
          <Icon name="close" />
        </button>
      </div>
      <Tabs
        label="Views of the vessel"
        titles={TABS}
        chosen={tab}
        onChoose={(name) => go({ tab: name === "facts" ? null : name })}
      />
      <div key={tab} class="inspector-body" role="tabpanel" aria-label={TABS[tab]}>
        {tab === "facts" ? <Facts vessel={vessel} /> : tab === "parts" ? <VesselView /> : <Plots />}
      </div>
    </>
  );
}
