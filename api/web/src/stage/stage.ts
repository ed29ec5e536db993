// A WebGL canvas that follows its element's size, and is drawn only when asked.

import { WebGLRenderer } from "three";

export interface Painter {
  /** In CSS pixels. */
  resize(width: number, height: number): void;
  /** Returns whether the next frame will differ. `now` is in milliseconds. */
  paint(now: number): boolean;
}

/** Denser screens cost fill rate and show nothing more. */
const MOST_PIXEL_RATIO = 2;

export class Stage {
  /** Kept on the canvas as `tally`, for tests and the browser's console. */
  readonly tally = { frames: 0, drawCalls: 0, triangles: 0, points: 0 };
  private painter: Painter | null = null;
  private request = 0;
  private readonly observer = new ResizeObserver(() => this.fit());

  private constructor(readonly renderer: WebGLRenderer) {
    renderer.info.autoReset = false;
    Object.assign(renderer.domElement, { tally: this.tally });
    renderer.domElement.addEventListener("webglcontextrestored", this.invalidate);
  }

  /** Null if the browser has no WebGL 2. */
  static open(canvas: HTMLCanvasElement, antialias: boolean): Stage | null {
    const context = canvas.getContext("webgl2", { antialias, alpha: false });
    return context && new Stage(new WebGLRenderer({ canvas, context }));
  }

  show(painter: Painter): void {
    this.painter = painter;
    this.observer.observe(this.renderer.domElement);
    this.fit();
  }

  readonly invalidate = (): void => {
    this.request ||= requestAnimationFrame(this.draw);
  };

  close(): void {
    this.painter = null;
    cancelAnimationFrame(this.request);
    this.observer.disconnect();
    this.renderer.dispose();
    // A browser allows a page only a few contexts, and collects them late.
    this.renderer.forceContextLoss();
  }

  private fit(): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.painter?.resize(width, height);
    // Resizing clears the canvas, which would flash if it waited for the next frame.
    cancelAnimationFrame(this.request);
    this.draw(performance.now());
  }

  private readonly draw = (now: number): void => {
    this.request = 0;
    if (!this.painter || this.renderer.domElement.clientWidth === 0) return;
    const { info } = this.renderer;
    info.reset();
    if (this.painter.paint(now)) this.invalidate();
    this.tally.frames++;
    this.tally.drawCalls = info.render.calls;
    this.tally.triangles = info.render.triangles;
    this.tally.points = info.render.points;
  };
}
