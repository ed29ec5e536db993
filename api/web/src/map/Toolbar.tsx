// The map's buttons: all that the pointer does on the canvas can be done here too.

import { useState } from "preact/hooks";
import { ZOOM_STEP } from "../stage/gestures";
import { go } from "../state/place";
import type { Planet, System } from "./model/system";
import type { Orrery } from "./orrery";

interface Props {
  orrery: Orrery;
  system: System;
  canFollow: boolean;
}

/** Moons stand under their planets. */
function indent({ parent }: Planet): string {
  return parent?.parent ? `\u2003${indent(parent)}` : "";
}

export function Toolbar({ orrery, system, canFollow }: Props) {
  const { body, following } = orrery.focus.value;
  const [showsOrbits, setShowsOrbits] = useState(orrery.showsOrbits);
  const choose = (name: string) => {
    const planet = system.find(name);
    if (planet) orrery.viewPlanet(planet);
    go({ body: name });
  };
  const toggleOrbits = () => {
    setShowsOrbits((orrery.showsOrbits = !showsOrbits));
    orrery.redraw();
  };
  return (
    <div class="map-toolbar">
      <select
        aria-label="Body in view"
        value={body}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {system.planets.map((planet) => (
          <option key={planet.name} value={planet.name}>
            {indent(planet) + planet.name}
          </option>
        ))}
      </select>
      <button
        type="button"
        title="Show the whole system (Home)"
        onClick={() => orrery.viewSystem()}
      >
        System
      </button>
      <button
        type="button"
        title="Ride with the selected vessel (F)"
        disabled={!canFollow}
        aria-pressed={following}
        onClick={() => orrery.toggleFollowing()}
      >
        Follow
      </button>
      <button
        type="button"
        title="Draw other vessels' orbits"
        aria-pressed={showsOrbits}
        onClick={toggleOrbits}
      >
        Orbits
      </button>
      <div class="map-zoom segmented">
        <button type="button" aria-label="Zoom out" onClick={() => orrery.zoom(ZOOM_STEP)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => orrery.zoom(1 / ZOOM_STEP)}>
          +
        </button>
      </div>
    </div>
  );
}
