// The bodies that are large enough on the screen to have a shape: one draw call each.

import {
  AlwaysDepth,
  Data3DTexture,
  Group,
  LinearFilter,
  Matrix3,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Quaternion,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
  Vector3,
  Vector4,
} from "three";
import type { Eye } from "../eye";
import type { Planet } from "../model/system";
import { fragmentShader, NOISE_SIZE, vertexShader } from "./globeShader";
import { LAYER, Order } from "./glsl";
import { lookOf } from "./looks";
import { randomFrom } from "./random";

const MOST_GLOBES = 12;
/** Halos, in radii. Thin air is drawn deeper than it is, so that it shows. */
const CORONA = 2.5;
const THINNEST_AIR = 0.03;
/** With no star, the light comes from over the viewer's shoulder. */
const LAMP = new Vector3(-0.5, 0.5, -0.7).normalize();

const rotation = new Quaternion();
const turned = new Matrix4();

function makeLattice(): Data3DTexture {
  const random = randomFrom("the ground");
  const values = Uint8Array.from({ length: NOISE_SIZE ** 3 }, () => 256 * random());
  const lattice = new Data3DTexture(values, NOISE_SIZE, NOISE_SIZE, NOISE_SIZE);
  lattice.format = RedFormat;
  lattice.minFilter = lattice.magFilter = LinearFilter;
  lattice.wrapS = lattice.wrapT = lattice.wrapR = RepeatWrapping;
  lattice.needsUpdate = true;
  return lattice;
}

function haloOf({ isStar, record, radius }: Planet): number {
  if (isStar) return CORONA;
  return record.atmosphere ? Math.max(THINNEST_AIR, record.atmosphere.depth / radius) : 0;
}

/** The slope of a tangent from the eye to a circle at (offset, depth), on the side ±1. */
function tangent(offset: number, depth: number, radius: number, side: number): number {
  const distance = Math.hypot(offset, depth);
  if (distance <= radius) return side * Infinity;
  const angle = Math.atan2(offset, depth) + side * Math.asin(radius / distance);
  return Math.abs(angle) < Math.PI / 2 ? Math.tan(angle) : angle * Infinity;
}

class Globe {
  readonly mesh: Mesh;
  private readonly uniforms;

  constructor(
    private readonly eye: Eye,
    lattice: Data3DTexture,
  ) {
    const vector = () => ({ value: new Vector3() });
    const uniforms = (this.uniforms = {
      halfScreen: { value: eye.half },
      lattice: { value: lattice },
      card: { value: new Vector4() },
      toGround: { value: new Matrix3() },
      centre: vector(),
      sunward: vector(),
      low: vector(),
      high: vector(),
      sea: vector(),
      air: vector(),
      seed: vector(),
      focal: { value: 0 },
      range: { value: 0 },
      radius: { value: 0 },
      halo: { value: 0 },
      ice: { value: 0 },
      hasSea: { value: false },
      hasClouds: { value: false },
      isBanded: { value: false },
      isStar: { value: false },
    });
    const shaders = { vertexShader, fragmentShader, uniforms };
    const material = new ShaderMaterial({ ...LAYER, ...shaders, depthFunc: AlwaysDepth });
    this.mesh = new Mesh(new PlaneGeometry(), material);
    this.mesh.frustumCulled = false;
  }

  /** Returns whether any of it is on the screen. */
  place(planet: Planet, star: Planet | null, time: number): boolean {
    const { eye, uniforms } = this;
    const range = eye.toView(planet.position, uniforms.centre.value).length();
    uniforms.centre.value.divideScalar(range);
    uniforms.focal.value = eye.focal;
    uniforms.range.value = range;
    uniforms.radius.value = planet.radius / range;
    uniforms.halo.value = haloOf(planet);
    if (!this.cutCard()) return false;

    const sunward = uniforms.sunward.value.copy(LAMP);
    if (star) sunward.subVectors(star.position, planet.position).applyMatrix3(eye.axes).normalize();
    turned.makeRotationFromQuaternion(planet.rotationAt(time, rotation));
    uniforms.toGround.value.setFromMatrix4(turned).premultiply(eye.axes).transpose();
    this.dress(planet);
    // The farthest is drawn first.
    this.mesh.renderOrder = Order.globes + 1 / Math.log2(range + 4);
    return true;
  }

  /** The card is the part of the screen that the body and its halo cover. */
  private cutCard(): boolean {
    const { eye, uniforms } = this;
    const { x, y, z } = uniforms.centre.value;
    const reach = uniforms.radius.value * (1 + uniforms.halo.value) + 1 / eye.focal;
    const wide = eye.half.x / eye.focal;
    const high = eye.half.y / eye.focal;
    const card = uniforms.card.value.set(
      Math.max(-wide, tangent(x, z, reach, -1)),
      Math.max(-high, tangent(y, z, reach, -1)),
      Math.min(wide, tangent(x, z, reach, 1)),
      Math.min(high, tangent(y, z, reach, 1)),
    );
    return card.x < card.z && card.y < card.w;
  }

  private dress(planet: Planet): void {
    const { uniforms } = this;
    const look = lookOf(planet);
    uniforms.low.value = look.low;
    uniforms.high.value = look.high;
    uniforms.sea.value = look.sea;
    uniforms.air.value = look.air;
    uniforms.seed.value = look.seed;
    uniforms.ice.value = look.ice;
    uniforms.hasSea.value = planet.record.ocean ?? false;
    uniforms.hasClouds.value = look.clouds;
    uniforms.isBanded.value = look.banded;
    uniforms.isStar.value = planet.isStar;
  }
}

export class Globes {
  readonly group = new Group();
  private readonly pool: Globe[];
  /** The first `count` are the bodies in this frame. */
  private readonly shown: Planet[] = [];
  private count = 0;

  constructor(private readonly eye: Eye) {
    const lattice = makeLattice();
    this.pool = Array.from({ length: MOST_GLOBES }, () => new Globe(eye, lattice));
    this.group.add(...this.pool.map((globe) => globe.mesh));
  }

  clear(): void {
    this.count = 0;
    for (const globe of this.pool) globe.mesh.visible = false;
  }

  /** Returns whether it is drawn. */
  add(planet: Planet, star: Planet | null, time: number): boolean {
    const globe = this.pool[this.count];
    if (!globe?.place(planet, star, time)) return false;
    globe.mesh.visible = true;
    this.shown[this.count++] = planet;
    return true;
  }

  /** Whether a place is behind any globe but `except`. */
  hide(place: Vector3, except?: Planet): boolean {
    for (let i = 0; i < this.count; i++) {
      const planet = this.shown[i];
      if (planet && planet !== except && this.eye.isHiddenBy(planet, place)) return true;
    }
    return false;
  }
}
