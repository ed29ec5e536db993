// What the map's shaders share.

import { CustomBlending, DoubleSide, OneFactor, OneMinusSrcAlphaFactor } from "three";

/** Each layer writes premultiplied colour, so that light can add and matter can cover. */
export const LAYER = {
  transparent: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  side: DoubleSide,
  forceSinglePass: true,
} as const;

/** The layers, from the back. Globes take the orders between theirs and the next. */
export const Order = { stars: 0, globes: 1, strokes: 2, dots: 3 } as const;

/** Logarithmic, so 24 bits tell three parts in a million apart from 1 m to 1e21 m. */
export const DEPTH = /* glsl */ `
  float depthOf(float metres) { return log2(max(metres, 1.0)) / 70.0; }
`;

export const SCREEN = /* glsl */ `
  uniform vec2 halfScreen;
  vec4 fromPixels(vec2 pixel) { return vec4((pixel / halfScreen - 1.0) * vec2(1, -1), 0, 1); }
`;
