// A made-up sky, with a band of faint stars across it.

import { BufferGeometry, Float32BufferAttribute, Points, ShaderMaterial, Vector3 } from "three";
import type { Eye } from "../eye";
import { TAU } from "../model/kepler";
import { LAYER, Order } from "./glsl";
import { randomFrom } from "./random";

const STAR_COUNT = 9000;
const BAND_AXIS = new Vector3(1, 0.4, 0).normalize();
const BAND_TILT = 1;

const vertexShader = /* glsl */ `
  uniform mat3 axes;
  uniform vec2 halfScreen;
  uniform float focal, pixelRatio;
  attribute vec2 light;
  varying vec3 ink;
  void main() {
    vec3 seen = axes * position;
    ink = mix(vec3(0.65, 0.78, 1), vec3(1, 0.86, 0.7), light.y) * (0.1 + 0.55 * light.x);
    gl_PointSize = (2.0 + 1.2 * light.x) * pixelRatio;
    gl_Position = vec4(seen.xy * focal / halfScreen, 0, seen.z);
  }
`;

const fragmentShader = /* glsl */ `
  varying vec3 ink;
  void main() {
    gl_FragColor = vec4(ink * smoothstep(0.6, 0.1, length(gl_PointCoord - 0.5)), 0);
  }
`;

function scatter(): BufferGeometry {
  const random = randomFrom("the sky");
  const directions: number[] = [];
  const lights: number[] = [];
  for (let i = 0; i < STAR_COUNT; i++) {
    const inBand = i % 2 === 0;
    const height = inBand ? (random() + random() + random() - 1.5) / 5 : 2 * random() - 1;
    const [level, angle] = [Math.sqrt(1 - height ** 2), TAU * random()];
    const direction = new Vector3(level * Math.cos(angle), level * Math.sin(angle), height);
    directions.push(...direction.applyAxisAngle(BAND_AXIS, BAND_TILT));
    lights.push(random() ** (inBand ? 12 : 5), random());
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(directions, 3))
    .setAttribute("light", new Float32BufferAttribute(lights, 2));
}

export class Stars {
  readonly points: Points;
  private readonly focal = { value: 1 };
  private readonly pixelRatio = { value: 1 };

  constructor(private readonly eye: Eye) {
    const uniforms = {
      axes: { value: eye.axes },
      halfScreen: { value: eye.half },
      focal: this.focal,
      pixelRatio: this.pixelRatio,
    };
    this.points = new Points(
      scatter(),
      new ShaderMaterial({ ...LAYER, vertexShader, fragmentShader, uniforms, depthTest: false }),
    );
    this.points.frustumCulled = false;
    this.points.renderOrder = Order.stars;
  }

  resize(pixelRatio: number): void {
    this.focal.value = this.eye.focal;
    this.pixelRatio.value = pixelRatio;
  }
}
