// All that the map is drawn with, and the one scene that it makes.

import { Camera, Scene, type Vector3, type WebGLRenderer } from "three";
import { token } from "../../stage/token";
import { Eye } from "../eye";
import { readPalette } from "./colours";
import { Dots } from "./dots";
import { Globes } from "./globes";
import { Labels } from "./labels";
import { Stars } from "./stars";
import { Strokes } from "./strokes";
import { Tracer } from "./tracer";

export class Easel {
  readonly eye = new Eye();
  readonly palette = readPalette();
  readonly globes = new Globes(this.eye);
  readonly strokes = new Strokes(this.eye);
  readonly tracer = new Tracer(this.eye, this.strokes);
  readonly dots = new Dots(this.eye);
  readonly labels: Labels;
  private readonly stars = new Stars(this.eye);
  private readonly scene = new Scene();
  /** three wants one, but the shaders use the eye. */
  private readonly camera = new Camera();

  constructor(
    private readonly renderer: WebGLRenderer,
    labelLayer: HTMLElement,
  ) {
    this.labels = new Labels(this.eye, labelLayer);
    this.scene.add(this.stars.points, this.globes.group, this.strokes.mesh, this.dots.points);
    renderer.setClearColor(token("ground"));
  }

  resize(width: number, height: number): void {
    this.eye.resize(width, height);
    this.stars.resize(this.renderer.getPixelRatio());
  }

  /** Whether a place is on the screen and behind no globe. If so, `pixel` is where. */
  sees(place: Vector3, pixel: Vector3): boolean {
    return this.eye.project(place, pixel) && !this.globes.hide(place);
  }

  present(): void {
    this.strokes.flush();
    this.dots.flush(this.renderer.getPixelRatio());
    this.labels.flush();
    this.renderer.render(this.scene, this.camera);
  }
}
