// Ties a view that draws on a stage to the life of a component.

import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Stage } from "./stage";

interface Staged<View> {
  canvas: RefObject<HTMLCanvasElement | null>;
  view: View | null;
  /** The browser has no WebGL 2. */
  unsupported: boolean;
}

/** `create` is called once. Its signal aborts when the component goes. */
export function useStage<View>(
  create: (stage: Stage, signal: AbortSignal) => View,
  { antialias }: { antialias: boolean },
): Staged<View> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<View | null>(null);
  const [unsupported, setUnsupported] = useState(false);

  useEffect(() => {
    const stage = canvas.current && Stage.open(canvas.current, antialias);
    if (!stage) return setUnsupported(true);
    const life = new AbortController();
    setView(create(stage, life.signal));
    return () => {
      life.abort();
      stage.close();
    };
  }, []);
  return { canvas, view, unsupported };
}
