// The canvas of the vessel view.

import { useEffect } from "preact/hooks";
import { listenForGestures } from "../stage/gestures";
import type { Stage } from "../stage/stage";
import { useStage } from "../stage/useStage";
import { Empty } from "../ui/Status";
import type { Piece, Structure } from "./structure";
import { type Emphasis, Viewer } from "./viewer";

/** These must not change while the picture is shown. */
interface Handlers {
  onHover(piece?: Piece): void;
  onChoose(piece?: Piece): void;
}

interface Props extends Handlers {
  structure: Structure;
  emphasis: Emphasis;
  marked: Piece | undefined;
}

const HELP = "The vessel's parts. Arrow keys turn it, plus and minus zoom, and Home resets it.";

function openViewer(stage: Stage, signal: AbortSignal, { onHover, onChoose }: Handlers): Viewer {
  const viewer = new Viewer(stage);
  const turn = (yaw: number, pitch: number) => {
    viewer.turntable.turn(yaw, pitch);
    stage.invalidate();
  };
  const zoom = (factor: number) => {
    viewer.turntable.zoom(factor);
    stage.invalidate();
  };
  listenForGestures(
    stage.renderer.domElement,
    {
      turn,
      zoom,
      tap: (x, y) => onChoose(viewer.pieceAt(x, y)),
      hover: (x, y) => onHover(viewer.pieceAt(x, y)),
      leave: () => onHover(),
      keys: { Home: () => viewer.reset() },
    },
    signal,
  );
  return viewer;
}

export function Picture({ structure, emphasis, marked, ...handlers }: Props) {
  const { canvas, view, unsupported } = useStage(
    (stage, signal) => openViewer(stage, signal, handlers),
    { antialias: true },
  );
  useEffect(() => view?.show(structure, emphasis), [view, structure, emphasis]);
  useEffect(() => view?.highlight(marked), [view, marked]);

  return unsupported ? (
    <Empty title="The picture needs WebGL 2">The parts and edges are still listed below.</Empty>
  ) : (
    <canvas ref={canvas} tabIndex={0} role="application" aria-label={HELP} />
  );
}
