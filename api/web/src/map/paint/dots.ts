// Every marker of a frame, in one draw call.

import {
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Points,
  ShaderMaterial,
  type Vector3,
} from "three";
import type { Eye } from "../eye";
import { LAYER, Order, SCREEN } from "./glsl";

export const Glyph = { disc: 0, ring: 1, diamond: 2, cross: 3, glow: 4, square: 5 } as const;

/** A pixel and a size, a colour with its opacity, and a glyph. */
const STRIDE = 8;

const vertexShader = /* glsl */ `
  ${SCREEN}
  uniform float pixelRatio;
  attribute vec4 colour;
  attribute float glyph;
  varying vec4 ink;
  varying float radius;
  flat varying int kind;
  void main() {
    ink = vec4(colour.rgb, 1) * colour.a;
    radius = position.z / 2.0;
    kind = int(glyph);
    gl_PointSize = (position.z + 2.0) * pixelRatio;
    gl_Position = fromPixels(position.xy);
  }
`;

const fragmentShader = /* glsl */ `
  uniform float pixelRatio;
  varying vec4 ink;
  varying float radius;
  flat varying int kind;
  void main() {
    vec2 p = abs(gl_PointCoord * 2.0 - 1.0) * (radius + 1.0);
    float outside = length(p) - radius;
    if (kind == ${Glyph.ring}) outside = abs(outside + 0.75) - 0.75;
    if (kind == ${Glyph.diamond}) outside = (p.x + p.y - radius) * 0.707;
    if (kind == ${Glyph.cross}) outside = max(outside, abs(p.x - p.y) * 0.707 - 1.0);
    if (kind == ${Glyph.square}) outside = max(p.x, p.y) - radius * 0.85;
    gl_FragColor = ink * clamp(0.5 - outside * pixelRatio, 0.0, 1.0);
    if (kind == ${Glyph.glow}) {
      float glow = pow(max(0.0, -outside / radius), 3.0);
      gl_FragColor = vec4(ink.rgb * glow * 1.4 + pow(glow, 3.0) * 2.0, 0);
    }
  }
`;

export class Dots {
  readonly points: Points;
  size = 1;
  opacity = 1;
  private count = 0;
  private buffer = new InterleavedBuffer(new Float32Array(0), STRIDE);
  private readonly used = { start: 0, count: 0 };
  private readonly pixelRatio = { value: 1 };

  constructor(eye: Eye) {
    const uniforms = { halfScreen: { value: eye.half }, pixelRatio: this.pixelRatio };
    this.points = new Points(
      new BufferGeometry(),
      new ShaderMaterial({ ...LAYER, vertexShader, fragmentShader, uniforms, depthTest: false }),
    );
    this.points.frustumCulled = false;
    this.points.renderOrder = Order.dots;
  }

  /** Makes room for `capacity` dots a frame. */
  reserve(capacity: number): void {
    if (capacity <= this.buffer.count) return;
    const buffer = new InterleavedBuffer(new Float32Array(2 * capacity * STRIDE), STRIDE);
    this.buffer = buffer.setUsage(DynamicDrawUsage);
    this.points.geometry.dispose();
    this.points.geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute("colour", new InterleavedBufferAttribute(buffer, 4, 3))
      .setAttribute("glyph", new InterleavedBufferAttribute(buffer, 1, 7));
  }

  add(pixel: Vector3, glyph: number, size: number, colour: Vector3, opacity: number): void {
    this.size = size;
    this.opacity = opacity;
    this.stamp(pixel, glyph, colour);
  }

  /** For many dots of one `size` and `opacity`: a fraction that is passed to a call is allocated. */
  stamp(pixel: Vector3, glyph: number, colour: Vector3): void {
    const data = this.buffer.array;
    const at = STRIDE * this.count++;
    data[at] = pixel.x;
    data[at + 1] = pixel.y;
    data[at + 2] = this.size;
    data[at + 3] = colour.x;
    data[at + 4] = colour.y;
    data[at + 5] = colour.z;
    data[at + 6] = this.opacity;
    data[at + 7] = glyph;
  }

  /** Hands the frame's dots to the GPU, and starts the next. */
  flush(pixelRatio: number): void {
    this.pixelRatio.value = pixelRatio;
    this.points.geometry.setDrawRange(0, this.count);
    this.points.visible = this.count > 0;
    this.used.count = this.count * STRIDE;
    this.buffer.updateRanges[0] = this.used;
    this.buffer.needsUpdate = true;
    this.count = 0;
  }
}
