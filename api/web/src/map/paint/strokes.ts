// Every line of a frame, in one draw call. Lines are clipped and projected here, in doubles.

import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Eye } from "../eye";
import { DEPTH, LAYER, Order, SCREEN } from "./glsl";

const MOST_STROKES = 32768;
/** Two ends of (x, y, 1/depth), a colour with its opacity, and a width. */
const STRIDE = 11;
const NEAREST = 1;
/** Clipping lets lines run this many pixels off the screen, to hide their ends. */
const MARGIN = 4;

const vertexShader = /* glsl */ `
  ${SCREEN}
  attribute vec3 start, end;
  attribute vec4 colour;
  attribute float width;
  varying vec4 ink;
  varying float across, edge, nearness;
  void main() {
    vec3 point = mix(start, end, position.x);
    vec2 along = normalize(end.xy - start.xy);
    edge = width / 2.0 + 0.5;
    across = position.y * edge;
    nearness = point.z;
    ink = vec4(colour.rgb, 1) * colour.a;
    gl_Position = fromPixels(point.xy + across * vec2(-along.y, along.x));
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
  private readonly buffer = new InstancedInterleavedBuffer(this.data, STRIDE);
  private readonly used = { start: 0, count: 0 };
  private readonly geometry = new InstancedBufferGeometry();
  /** The ends of the stroke in the view's axes, and the shares of it between which it shows. */
  private readonly from = new Vector3();
  private readonly to = new Vector3();
  private enters = 0;
  private leaves = 1;

  constructor(private readonly eye: Eye) {
    const { geometry, buffer } = this;
    const corners = new Float32Array([0, -1, 0, 1, -1, 0, 1, 1, 0, 0, 1, 0]);
    buffer.setUsage(DynamicDrawUsage);
    geometry.setIndex([0, 1, 2, 0, 2, 3]);
    geometry.setAttribute("position", new BufferAttribute(corners, 3));
    geometry.setAttribute("start", new InterleavedBufferAttribute(buffer, 3, 0));
    geometry.setAttribute("end", new InterleavedBufferAttribute(buffer, 3, 3));
    geometry.setAttribute("colour", new InterleavedBufferAttribute(buffer, 4, 6));
    geometry.setAttribute("width", new InterleavedBufferAttribute(buffer, 1, 10));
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

  /** `strength` scales the pen's opacity. */
  lineTo(place: Vector3, strength: number): void {
    const { data, colour } = this;
    this.from.copy(this.to);
    this.moveTo(place);
    if (this.count === MOST_STROKES || !this.clip()) return;
    const at = STRIDE * this.count++;
    this.writeEnd(at, this.enters);
    this.writeEnd(at + 3, this.leaves);
    data[at + 6] = colour.x;
    data[at + 7] = colour.y;
    data[at + 8] = colour.z;
    data[at + 9] = this.opacity * strength;
    data[at + 10] = this.width;
  }

  /** Hands the frame's strokes to the GPU, and starts the next. */
  flush(): void {
    this.geometry.instanceCount = this.count;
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

  private writeEnd(at: number, share: number): void {
    const { from, to, eye, data } = this;
    const nearness = 1 / (from.z + (to.z - from.z) * share);
    data[at] = eye.half.x + (from.x + (to.x - from.x) * share) * eye.focal * nearness;
    data[at + 1] = eye.half.y - (from.y + (to.y - from.y) * share) * eye.focal * nearness;
    data[at + 2] = nearness;
  }
}
