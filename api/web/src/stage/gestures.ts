// Mouse, touch and keys on a canvas, as turns, zooms and taps. Places are CSS pixels within it.

export interface Gestures {
  turn(yaw: number, pitch: number): void;
  /** Above 1 moves away. */
  zoom(factor: number): void;
  tap(x: number, y: number): void;
  hover(x: number, y: number): void;
  leave(): void;
  /** More keys, by `KeyboardEvent.key`. */
  keys: Record<string, () => void>;
}

export const ZOOM_STEP = 1.6;
const KEY_TURN = 0.12;
const TURN_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0025;
const PIXELS_PER_LINE = 32;
/** A press that wanders fewer pixels than this is a tap. */
const TAP_SLACK = 6;

function listenToPointers(canvas: HTMLElement, to: Gestures, signal: AbortSignal): void {
  const pressed = new Map<number, PointerEvent>();
  let wandered = 0;
  const apart = (a: PointerEvent, b: PointerEvent) =>
    Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));

  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    wandered = pressed.size === 0 ? 0 : Infinity;
    pressed.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent) => {
    const before = pressed.get(event.pointerId);
    if (!before) return to.hover(event.offsetX, event.offsetY);
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) return to.zoom(apart(before, other) / apart(event, other));
    const right = event.clientX - before.clientX;
    const down = event.clientY - before.clientY;
    wandered += Math.hypot(right, down);
    if (wandered > TAP_SLACK) to.turn(-right * TURN_PER_PIXEL, down * TURN_PER_PIXEL);
  };
  const release = (event: PointerEvent) => {
    if (pressed.delete(event.pointerId) && wandered <= TAP_SLACK) {
      to.tap(event.offsetX, event.offsetY);
    }
  };
  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", release, { signal });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId), { signal });
  canvas.addEventListener("pointerleave", () => to.leave(), { signal });
}

function listenToKeys(canvas: HTMLElement, to: Gestures, signal: AbortSignal): void {
  const keys: Gestures["keys"] = {
    ArrowLeft: () => to.turn(-KEY_TURN, 0),
    ArrowRight: () => to.turn(KEY_TURN, 0),
    ArrowUp: () => to.turn(0, KEY_TURN),
    ArrowDown: () => to.turn(0, -KEY_TURN),
    "+": () => to.zoom(1 / ZOOM_STEP),
    "=": () => to.zoom(1 / ZOOM_STEP),
    "-": () => to.zoom(ZOOM_STEP),
    ...to.keys,
  };
  const press = (event: KeyboardEvent) => {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  canvas.addEventListener("keydown", press, { signal });
}

export function listenForGestures(canvas: HTMLElement, to: Gestures, signal: AbortSignal): void {
  const roll = (event: WheelEvent) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
    to.zoom(Math.exp(event.deltaY * unit * ZOOM_PER_PIXEL));
  };
  canvas.addEventListener("wheel", roll, { signal, passive: false });
  listenToPointers(canvas, to, signal);
  listenToKeys(canvas, to, signal);
}
