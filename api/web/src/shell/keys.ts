// The keys that work anywhere but in a field or a form.
import { lookFurther, toggleClock } from "../state/actions";
import { go, pageName } from "../state/place";
import { form, pane } from "../state/screen";
import { lookAt } from "../state/time";
import { snapshot } from "../state/world";

const NOTCHES_PER_PRESS = 10;

function search() {
  pane.value = "vessels";
  // A narrow screen must draw the pane first.
  queueMicrotask(() => document.querySelector<HTMLInputElement>("#vessel-search")?.select());
}

export const SHORTCUTS = [
  { key: "/", about: "Search the vessels", act: search },
  { key: " ", name: "Space", about: "Run or pause the clock", act: toggleClock },
  { key: ",", about: "Look earlier", act: () => lookFurther(-NOTCHES_PER_PRESS) },
  { key: ".", about: "Look later", act: () => lookFurther(NOTCHES_PER_PRESS) },
  { key: "n", about: "Look at now", act: () => lookAt(null) },
  { key: "l", about: "Launch a vessel", act: () => (form.value = { kind: "launch" }) },
  { key: "Escape", name: "Esc", about: "Select nothing", act: () => go({ vessel: null }) },
  { key: "?", about: "Show these keys", act: () => (form.value = { kind: "help" }) },
];

function isTaken(event: KeyboardEvent): boolean {
  const fields = "input:not([type=range]), select, dialog";
  const takers = event.key === " " ? `${fields}, button, a, summary` : fields;
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  return isChord || event.defaultPrevented || (event.target as Element).closest(takers) !== null;
}

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const shortcut = SHORTCUTS.find(({ key }) => key === event.key);
    const showsMap = snapshot.peek() && pageName.peek() !== "api" && !form.peek();
    if (shortcut && showsMap && !isTaken(event)) {
      event.preventDefault();
      shortcut.act();
    }
  });
}
