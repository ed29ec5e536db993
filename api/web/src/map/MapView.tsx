// The map: a canvas with its labels, its toolbar and the selected vessel's itinerary.

import { useEffect, useMemo, useRef } from "preact/hooks";
import { useStage } from "../stage/useStage";
import { focusBody, go, vesselId } from "../state/place";
import { isMoving, shownTime } from "../state/time";
import { type Snapshot, snapshot } from "../state/world";
import { Empty } from "../ui/Status";
import { useLoad } from "../ui/useLoad";
import { connectControls } from "./controls";
import { Itinerary } from "./Itinerary";
import { courseOf } from "./model/course";
import { busiestPlanet, fleetOf } from "./model/fleet";
import { System } from "./model/system";
import { Orrery } from "./orrery";
import { predict } from "./prediction";
import { Toolbar } from "./Toolbar";
import "./map.css";

const HELP =
  "Map of bodies and vessels. Arrow keys turn it, plus and minus zoom, " +
  "F follows the selected vessel, and Home shows the whole system.";

function useWorld(world: Snapshot) {
  const system = useMemo(() => new System(world.bodies), [world]);
  const fleet = useMemo(() => fleetOf(world.vessels, system), [system]);
  const id = vesselId.value;
  const craft = useMemo(() => fleet.find((each) => each.id === id) ?? null, [fleet, id]);
  const flyer = craft && craft.situation !== "destroyed" ? craft.id : null;
  const prediction = useLoad(
    async (signal) => (flyer ? predict(world.save, flyer, world.time, system, signal) : null),
    [world.save, flyer],
    world,
  );
  const path = prediction.value;
  const course = useMemo(() => (path ? courseOf(path, system) : null), [path, system]);
  return { system, fleet, craft, course, prediction };
}

function WorldMap({ world }: { world: Snapshot }) {
  const { system, fleet, craft, course, prediction } = useWorld(world);
  const labels = useRef<HTMLDivElement>(null);
  const { canvas, view, unsupported } = useStage(
    (stage, signal) => {
      const orrery = new Orrery(stage, labels.current!);
      connectControls(stage.renderer.domElement, orrery, signal);
      signal.addEventListener("abort", shownTime.subscribe(stage.invalidate));
      signal.addEventListener("abort", isMoving.subscribe(stage.invalidate));
      return orrery;
    },
    { antialias: false },
  );

  useEffect(() => view?.show(system, fleet, craft, course), [view, fleet, craft, course]);
  useEffect(() => {
    if (!view) return;
    const busiest = view.focus.peek().body ? undefined : busiestPlanet(fleet, system);
    if (craft && craft.id !== view.tapped) view.viewCraft(craft);
    else if (busiest) view.viewPlanet(busiest);
    view.tapped = null;
  }, [view, craft?.id]);
  useEffect(() => {
    const planet = system.find(focusBody.value);
    if (planet) view?.viewPlanet(planet);
  }, [view, focusBody.value]);
  // The address names a body only while the map is at it.
  const inView = view?.focus.value.body;
  useEffect(() => {
    if (inView && focusBody.value && focusBody.value !== inView) go({ body: null });
  }, [inView]);

  if (unsupported) {
    return (
      <Empty title="The map needs WebGL 2">
        This browser has it turned off or lacks it. The list, the plots and the log still work.
      </Empty>
    );
  }
  return (
    <div class="map">
      <canvas ref={canvas} tabIndex={0} role="application" aria-label={HELP} />
      <div ref={labels} class="map-labels" aria-hidden="true" />
      {view && <Toolbar orrery={view} system={system} canFollow={craft !== null} />}
      {craft && <Itinerary course={course} prediction={prediction} />}
    </div>
  );
}

export function MapView() {
  return snapshot.value && <WorldMap world={snapshot.value} />;
}
