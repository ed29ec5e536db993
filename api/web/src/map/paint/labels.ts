// Names beside things. The first to ask gets the room, and a label that would overlap is left out.

import type { Vector3 } from "three";
import type { Eye } from "../eye";

export type LabelKind = "body" | "vessel" | "selected" | "mark" | "danger";

const MOST_LABELS = 40;
/** These match map.css. */
const FONT_SIZE = 12;
const LINE_HEIGHT = 15;
const PADDING = 3;
const MOST_WIDTH = 220;
const TOOLBAR_HEIGHT = 48;
/** Widths that are remembered. */
const MOST_MEASURES = 1000;

class Label {
  readonly element = document.createElement("div");
  private readonly titleLine = this.element.appendChild(document.createElement("div"));
  private readonly noteLine = this.element.appendChild(document.createElement("small"));
  private kind = "";
  private title = "";
  private note = "";
  left = NaN;
  top = NaN;
  width = 0;
  height = 0;

  /** The page is touched only where something has changed. */
  write(kind: LabelKind, title: string, note: string): void {
    if (kind !== this.kind) this.element.className = `map-label ${(this.kind = kind)}`;
    if (title !== this.title) this.titleLine.textContent = this.title = title;
    if (note !== this.note) this.noteLine.textContent = this.note = note;
  }

  moveTo(left: number, top: number): void {
    if (left === this.left && top === this.top) return;
    this.left = left;
    this.top = top;
    this.element.style.transform = `translate(${left}px, ${top}px)`;
  }
}

export class Labels {
  private readonly pool = Array.from({ length: MOST_LABELS }, () => new Label());
  private count = 0;
  private readonly widths = new Map<string, number>();
  private readonly ruler = document.createElement("canvas").getContext("2d");

  constructor(
    private readonly eye: Eye,
    layer: HTMLElement,
  ) {
    layer.replaceChildren(...this.pool.map((label) => label.element));
    if (this.ruler) this.ruler.font = `600 ${FONT_SIZE}px ${getComputedStyle(layer).fontFamily}`;
    void document.fonts.ready.then(() => this.widths.clear());
  }

  /** Puts it `gap` pixels to the right of a point, or else to the left, below or above. */
  add(pixel: Vector3, gap: number, kind: LabelKind, title: string, note = ""): void {
    const label = this.pool[this.count];
    if (!label) return;
    label.width = Math.min(MOST_WIDTH, Math.max(this.measure(title), this.measure(note)));
    label.height = note ? 2 * LINE_HEIGHT : LINE_HEIGHT;
    const level = pixel.y - LINE_HEIGHT / 2;
    const centred = pixel.x - label.width / 2;
    const placed =
      this.tryAt(label, pixel.x + gap, level) ||
      this.tryAt(label, pixel.x - gap - label.width, level) ||
      this.tryAt(label, centred, pixel.y + gap) ||
      this.tryAt(label, centred, pixel.y - gap - label.height);
    if (!placed) return;
    label.write(kind, title, note);
    this.count++;
  }

  /** Hides those that this frame did not use, and starts the next. */
  flush(): void {
    for (let i = 0; i < MOST_LABELS; i++) {
      const element = this.pool[i]?.element;
      if (element && element.hidden !== i >= this.count) element.hidden = i >= this.count;
    }
    this.count = 0;
  }

  private tryAt(label: Label, left: number, top: number): boolean {
    const { half } = this.eye;
    const right = left + label.width;
    const bottom = top + label.height;
    if (left < 0 || top < TOOLBAR_HEIGHT || right > 2 * half.x || bottom > 2 * half.y) return false;
    for (let i = 0; i < this.count; i++) {
      const other = this.pool[i];
      if (!other || right + PADDING < other.left || bottom + PADDING < other.top) continue;
      if (left - PADDING < other.left + other.width && top - PADDING < other.top + other.height) {
        return false;
      }
    }
    label.moveTo(Math.round(left), Math.round(top));
    return true;
  }

  private measure(text: string): number {
    let width = this.widths.get(text);
    if (width === undefined) {
      if (this.widths.size === MOST_MEASURES) this.widths.clear();
      width = this.ruler?.measureText(text).width ?? MOST_WIDTH;
      this.widths.set(text, width);
    }
    return width;
  }
}
