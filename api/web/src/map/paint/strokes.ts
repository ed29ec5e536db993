// Every line of a frame, in one draw call. Lines are clipped and projected here, in doubles.
// Each is four plain corners, since software renderers are slow at instances.

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Eye } from "../eye";
import { DEPTH, LAYER, Order, SCREEN } from "./glsl";

const MOST_STROKES = 16384;
/** A corner is (x, y, 1/depth), its signed distance from the middle, and a colour with opacity. */
const CORNER = 8;
const STRIDE = 4 * CORNER;
const TRIANGLES = [0, 1, 2, 2, 1, 3];
/** Neighbours overlap by this many pixels, or rounding would open cracks between them. */
const OVERLAP = 0.08;
const NEAREST = 1;
/** Clipping lets lines run this many pixels off the screen, to hide their ends. */
const MARGIN = 4;

const vertexShader = /* glsl */ `
  ${SCREEN}
  attribute float offset;
  attribute vec4 colour;
  varying vec4 ink;
  varying float across, edge, nearness;
  void main() {
    across = offset;
    edge = abs(offset);
    nearness = position.z;
    ink = vec4(colour.rgb, 1) * colour.a;
    gl_Position = fromPixels(position.xy);
  }
`;

const fragmentShader = /* glsl */ `
  ${DEPTH}
  varying vec4 ink;
  varying float across, edge, nearness;
  void main() {
    gl_FragColor = ink * clamp(edge - abs(across), 0.0, 1.0);
    gl_FragDepth = depthOf(1.0 / nearness);
  }
`;

export class Strokes {
  readonly mesh: Mesh;
  /** The pen. */
  colour = new Vector3();
  opacity = 1;
  width = 1;

  private count = 0;
  private readonly data = new Float32Array(MOST_STROKES * STRIDE);
  private readonly buffer = new InterleavedBuffer(this.data, CORNER);
  private readonly used = { start: 0, count: 0 };
  private readonly geometry = new BufferGeometry();
  /** The ends of the stroke in the view's axes, and the shares of it between which it shows. */
  private readonly from = new Vector3();
  private readonly to = new Vector3();
  private enters = 0;
  private leaves = 1;
  /** The same ends on the screen. */
  private readonly first = new Vector3();
  private readonly last = new Vector3();

  constructor(private readonly eye: Eye) {
    const { geometry, buffer } = this;
    const corners = new Uint32Array(TRIANGLES.length * MOST_STROKES);
    for (let i = 0; i < corners.length; i++) {
      corners[i] = 4 * Math.floor(i / TRIANGLES.length) + TRIANGLES[i % TRIANGLES.length]!;
    }
    buffer.setUsage(DynamicDrawUsage);
    geometry.setIndex(new BufferAttribute(corners, 1));
    geometry.setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0));
    geometry.setAttribute("offset", new InterleavedBufferAttribute(buffer, 1, 3));
    geometry.setAttribute("colour", new InterleavedBufferAttribute(buffer, 4, 4));
    const uniforms = { halfScreen: { value: eye.half } };
    this.mesh = new Mesh(
      geometry,
      new ShaderMaterial({ ...LAYER, vertexShader, fragmentShader, uniforms, depthWrite: false }),
    );
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = Order.strokes;
  }

  pen(colour: Vector3, opacity: number, width: number): void {
    this.colour = colour;
    this.opacity = opacity;
    this.width = width;
  }

  moveTo(place: Vector3): void {
    this.eye.toView(place, this.to);
  }

  lineTo(place: Vector3): void {
    this.from.copy(this.to);
    this.moveTo(place);
    if (this.count === MOST_STROKES || !this.clip()) return;
    this.project(this.first.lerpVectors(this.from, this.to, this.enters));
    this.project(this.last.lerpVectors(this.from, this.to, this.leaves));
    this.writeCorners();
  }

  /** Hands the frame's strokes to the GPU, and starts the next. */
  flush(): void {
    this.geometry.setDrawRange(0, TRIANGLES.length * this.count);
    this.mesh.visible = this.count > 0;
    this.used.count = this.count * STRIDE;
    this.buffer.updateRanges[0] = this.used;
    this.buffer.needsUpdate = true;
    this.count = 0;
  }

  private clip(): boolean {
    const { from, to, eye } = this;
    const wide = (eye.half.x + MARGIN) / eye.focal;
    const high = (eye.half.y + MARGIN) / eye.focal;
    this.enters = 0;
    this.leaves = 1;
    return (
      this.keepInside(from.z - NEAREST, to.z - NEAREST) &&
      this.keepInside(wide * from.z - from.x, wide * to.z - to.x) &&
      this.keepInside(wide * from.z + from.x, wide * to.z + to.x) &&
      this.keepInside(high * from.z - from.y, high * to.z - to.y) &&
      this.keepInside(high * from.z + from.y, high * to.z + to.y)
    );
  }

  /** Takes how far each end is inside one plane. */
  private keepInside(first: number, second: number): boolean {
    if (first < 0 && second < 0) return false;
    if (first < 0) this.enters = Math.max(this.enters, first / (first - second));
    if (second < 0) this.leaves = Math.min(this.leaves, first / (first - second));
    return this.enters < this.leaves;
  }

  private project(end: Vector3): void {
    const { half, focal } = this.eye;
    end.z = 1 / end.z;
    end.x = half.x + end.x * focal * end.z;
    end.y = half.y - end.y * focal * end.z;
  }

  private writeCorners(): void {
    const { first, last, data, colour } = this;
    const length = Math.sqrt((last.x - first.x) ** 2 + (last.y - first.y) ** 2);
    if (length === 0) return;
    const alongX = (last.x - first.x) / length;
    const alongY = (last.y - first.y) / length;
    let at = STRIDE * this.count++;
    for (let corner = 0; corner < 4; corner++) {
      const end = corner < 2 ? first : last;
      const beyond = corner < 2 ? -OVERLAP : OVERLAP;
      const across = ((corner % 2 === 0 ? -1 : 1) * (this.width + 1)) / 2;
      data[at++] = end.x + beyond * alongX - across * alongY;
      data[at++] = end.y + beyond * alongY + across * alongX;
      data[at++] = end.z;
      data[at++] = across;
      data[at++] = colour.x;
      data[at++] = colour.y;
      data[at++] = colour.z;
      data[at++] = this.opacity;
    }
  }
}
