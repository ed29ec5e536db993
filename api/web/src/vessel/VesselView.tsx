// The selected vessel's parts, by island, and its edges, by load.

import { useMemo, useState } from "preact/hooks";
import { isLooking, saveId, vesselId } from "../state/place";
import { revision } from "../state/world";
import { counted, label } from "../text/words";
import { Empty, Failure, Loading } from "../ui/Status";
import { useLoad } from "../ui/useLoad";
import { Details } from "./Details";
import { IslandLegend, LoadLegend } from "./Legend";
import { byLoad } from "./loads";
import { Picture } from "./Picture";
import { type Piece, readStructure, type Structure } from "./structure";
import type { Emphasis } from "./viewer";
import "./vessel.css";

const EMPHASES: readonly Emphasis[] = ["islands", "loads"];

/** The same part or edge, in a newer reading of the vessel. */
function counterpart(piece: Piece | undefined, { parts, edges }: Structure): Piece | undefined {
  const pieces: readonly Piece[] = piece?.kind === "part" ? parts : edges;
  return piece && pieces.find(({ record }) => record.id === piece.record.id);
}

interface StepperProps {
  pieces: readonly Piece[];
  noun: string;
  chosen: Piece | undefined;
  onChoose(piece?: Piece): void;
}

function Stepper({ pieces, noun, chosen, onChoose }: StepperProps) {
  const index = chosen ? pieces.indexOf(chosen) : -1;
  const previous = () => onChoose(pieces.at(Math.max(index, 0) - 1));
  const next = () => onChoose(pieces[(index + 1) % pieces.length]);
  return (
    <div class="parts-stepper">
      <span class="muted figure">
        {index >= 0 && `${(index + 1).toLocaleString("en")} of `}
        {counted(pieces.length, noun)}
      </span>
      <div class="segmented">
        <button type="button" aria-label={`Previous ${noun}`} onClick={previous}>
          ‹
        </button>
        <button type="button" aria-label={`Next ${noun}`} onClick={next}>
          ›
        </button>
      </div>
    </div>
  );
}

function Explorer({ structure }: { structure: Structure }) {
  const [emphasis, setEmphasis] = useState<Emphasis>("islands");
  const [hovered, setHovered] = useState<Piece>();
  const [picked, setPicked] = useState<Piece>();
  const edges = useMemo(() => byLoad(structure.edges), [structure]);
  const chosen = counterpart(picked, structure);
  const marked = counterpart(hovered, structure) ?? chosen;
  const byIsland = emphasis === "islands";
  return (
    <div class="parts">
      <div class="parts-bar">
        <div class="segmented" role="group" aria-label="Colour by">
          {EMPHASES.map((each) => (
            <button
              type="button"
              aria-pressed={each === emphasis}
              onClick={() => setEmphasis(each)}
            >
              {label(each)}
            </button>
          ))}
        </div>
        <Stepper
          pieces={byIsland ? structure.parts : edges}
          noun={byIsland ? "part" : "edge"}
          chosen={chosen}
          onChoose={setPicked}
        />
      </div>
      <Picture {...{ structure, emphasis, marked }} onHover={setHovered} onChoose={setPicked} />
      {byIsland ? <IslandLegend {...structure} /> : <LoadLegend {...structure} />}
      <div class="parts-details" aria-live="polite">
        {marked ? (
          <Details piece={marked} />
        ) : (
          <p class="muted">Point at a part or an edge, or step through them with the arrows.</p>
        )}
      </div>
      {isLooking.value && <p class="muted">Parts are shown as they are at present.</p>}
    </div>
  );
}

export function VesselView() {
  const [save, vessel] = [saveId.value ?? "", vesselId.value ?? ""];
  const { value, error, retry } = useLoad(
    (signal) => readStructure(save, vessel, signal),
    [save, vessel],
    revision.value,
  );
  if (error) return <Failure error={error} retry={retry} />;
  if (!value) return <Loading label="Reading the parts" />;
  if (value.parts.length === 0) {
    return <Empty title="No parts">This vessel is only a point that moves.</Empty>;
  }
  return <Explorer key={vessel} structure={value} />;
}
