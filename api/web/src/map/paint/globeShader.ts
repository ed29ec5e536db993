// A body is traced ray by ray on a flat card, so it is round at any zoom. Lengths are in units of
// its distance from the eye, and directions are in the view's axes.

import { DEPTH } from "./glsl";

export const NOISE_SIZE = 32;

export const vertexShader = /* glsl */ `
  uniform vec2 halfScreen;
  uniform vec4 card;
  uniform float focal;
  varying vec2 slope;
  void main() {
    slope = mix(card.xy, card.zw, position.xy + 0.5);
    gl_Position = vec4(slope * focal / halfScreen, 0, 1);
  }
`;

const SURFACE = /* glsl */ `
  uniform highp sampler3D lattice;
  uniform vec3 low, high, sea, seed;
  uniform float ice;
  uniform bool hasSea, hasClouds, isBanded;
  const mat3 TWIST = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

  float noise(vec3 p) {
    vec3 within = smoothstep(0.0, 1.0, fract(p));
    return textureLod(lattice, (floor(p) + within + 0.5) / ${NOISE_SIZE}.0, 0.0).r - 0.5;
  }

  // Leaves out what is finer than a pixel, which covers "grain" of p.
  float fractal(vec3 p, float grain, float roughness) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 9 && grain < 0.5; octave++) {
      sum += weight * noise(p) * smoothstep(0.5, 0.25, grain);
      p = TWIST * p * 2.1;
      grain *= 2.1;
      weight *= roughness;
    }
    return sum;
  }

  // The colour of the ground, and how much of it is open water.
  vec4 surface(vec3 p, float grain) {
    float height = fractal(p * 1.6 + seed, grain * 1.6, hasSea ? 0.55 : 0.66);
    if (isBanded) {
      float belt = fractal(seed + vec3(0, 0, p.z * 7.0 + height * 0.7), grain * 7.0, 0.55);
      return vec4(mix(low, high, smoothstep(-0.25, 0.2, belt)), 0);
    }
    vec4 ground = vec4(mix(low, high, smoothstep(-0.28, 0.22, height)), 0);
    if (hasSea) {
      vec3 land = mix(low, high, smoothstep(0.07, 0.3, height));
      vec3 water = sea * (1.0 + 0.2 * height + 0.4 * smoothstep(-0.01, 0.06, height));
      ground = mix(vec4(water, 1), vec4(land, 0), smoothstep(0.0, grain, height - 0.055));
    }
    float white = smoothstep(0.0, 0.015, abs(p.z) + height * 0.2 - ice);
    if (hasClouds) {
      vec3 sky = p * vec3(3, 3, 6) - seed + 0.9 * noise(p * 4.0);
      white = max(white, 0.75 * smoothstep(0.06, 0.3, fractal(sky, grain * 4.0, 0.62)));
    }
    return mix(ground, vec4(0.94, 0.96, 1, 0), white);
  }
`;

export const fragmentShader = /* glsl */ `
  ${DEPTH}
  ${SURFACE}
  uniform mat3 toGround;
  uniform vec3 centre, sunward, air;
  uniform float focal, range, radius, halo;
  uniform bool isStar;
  varying vec2 slope;
  const float NIGHT = 0.17;

  vec3 shade(vec3 ray, vec3 normal, float grain) {
    vec4 ground = surface(toGround * normal, grain);
    float facing = max(0.0, -dot(ray, normal));
    if (isStar) return mix(low, mix(ground.rgb, high, 0.8) * 1.1, pow(facing, 0.45));
    float sun = dot(normal, sunward);
    float day = pow(max(sun, 0.0), 0.5) * smoothstep(0.0, 0.25, sun);
    float glint = pow(max(0.0, dot(reflect(ray, normal), sunward)), 40.0) * ground.a * day;
    vec3 lit = ground.rgb * mix(NIGHT * vec3(0.8, 0.95, 1.3), vec3(1.05), day) + 0.25 * glint;
    float haze = halo > 0.0 ? 0.06 + 0.8 * pow(1.0 - facing, 3.0) : 0.0;
    return mix(lit, air, haze * (0.1 + 0.9 * smoothstep(-0.25, 0.4, sun)));
  }

  vec4 glow(vec3 nearest, float miss) {
    if (halo == 0.0) return vec4(0);
    float thin = clamp(1.0 - (miss - radius) / (halo * radius), 0.0, 1.0);
    if (isStar) return vec4(air * (0.35 * pow(thin, 3.0) + 0.65 * pow(thin, 14.0)), 0);
    float day = 0.1 + 0.9 * smoothstep(-0.3, 0.4, dot(normalize(nearest - centre), sunward));
    return vec4(air, 1) * 0.85 * day * pow(thin, 2.5);
  }

  void main() {
    vec3 ray = normalize(vec3(slope, 1));
    float ahead = dot(ray, centre);
    float miss = ahead > 0.0 ? length(cross(ray, centre)) : 1.0;
    float cover = ahead > 0.0 ? clamp((radius - miss) * focal / ahead + 0.5, 0.0, 1.0) : 0.0;
    gl_FragColor = glow(ray * max(ahead, 0.0), miss);
    gl_FragDepth = 1.0;
    if (cover > 0.0) {
      float reach = ahead - sqrt(max(0.0, (radius - miss) * (radius + miss)));
      vec3 normal = normalize(ray * reach - centre);
      vec3 colour = shade(ray, normal, reach / (focal * radius));
      gl_FragColor = mix(gl_FragColor, vec4(colour, 1), cover);
      gl_FragDepth = depthOf(reach * ray.z * range);
    }
    if (gl_FragColor == vec4(0)) discard;
  }
`;
