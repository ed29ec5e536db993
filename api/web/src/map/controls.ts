// What the pointer and the keys do to the map.

import { listenForGestures } from "../stage/gestures";
import { go } from "../state/place";
import type { Orrery } from "./orrery";

/** How near a tap must be to a dot, in pixels. */
const slack = () => (matchMedia("(pointer: coarse)").matches ? 22 : 10);

export function connectControls(canvas: HTMLElement, orrery: Orrery, signal: AbortSignal): void {
  const tap = (x: number, y: number) => {
    const craft = orrery.craftAt(x, y, slack());
    const planet = orrery.planetAt(x, y, slack());
    if (craft) {
      orrery.tapped = craft.id;
      go({ vessel: craft.id });
    } else if (planet && planet.name !== orrery.focus.peek().body) {
      orrery.viewPlanet(planet);
      go({ body: planet.name });
    }
  };
  const hover = (x: number, y: number) => {
    const craft = orrery.craftAt(x, y, slack());
    const planet = orrery.planetAt(x, y, slack());
    const isTarget =
      craft !== null || (planet !== null && planet.name !== orrery.focus.peek().body);
    canvas.classList.toggle("pointing", isTarget);
    orrery.hover(craft);
  };
  listenForGestures(
    canvas,
    {
      turn: (yaw, pitch) => orrery.turn(yaw, pitch),
      zoom: (factor) => orrery.zoom(factor),
      tap,
      hover,
      leave: () => orrery.hover(null),
      keys: { f: () => orrery.toggleFollowing(), Home: () => orrery.viewSystem() },
    },
    signal,
  );
}
