// The map's colours, as the shaders take them: sRGB from 0 to 1.

import { Color, SRGBColorSpace, Vector3 } from "three";
import { token } from "../../stage/token";

export function rgb(css: string): Vector3 {
  const { r, g, b } = new Color(css).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return new Vector3(r, g, b);
}

export function readPalette() {
  const read = (name: string) => rgb(token(name));
  return {
    selection: read("accent"),
    faint: read("muted"),
    danger: read("bad"),
    /** Of a predicted path, in turn at each change of sphere. */
    patches: [read("accent"), read("warn"), read("future"), read("good")],
    situations: {
      orbiting: read("orbiting"),
      escaping: read("escaping"),
      suborbital: read("suborbital"),
      flying: read("flying"),
      landed: read("landed"),
      splashed: read("splashed"),
      destroyed: read("destroyed"),
    },
  };
}

export type Palette = ReturnType<typeof readPalette>;
