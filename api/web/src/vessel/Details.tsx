// The facts of one part or edge.

import { Fragment } from "preact";
import { amount, force, mass } from "../text/units";
import { label } from "../text/words";
import { shareOfLimit } from "./loads";
import type { EdgeRecord, PartRecord, Piece, Shape } from "./structure";

type Row = [name: string, value: string];

const torque = (value?: number | null) => (typeof value === "number" ? `${force(value)}·m` : "—");

function sizeOf(shape: Shape): string {
  if (shape.type === "mesh") return `${amount(shape.triangles.length)} triangles`;
  if (shape.type === "box") return `${shape.size.map(amount).join(" × ")} m`;
  const across = `${amount(2 * shape.radius)} m across`;
  if (shape.type === "sphere") return across;
  const caps = shape.type === "capsule" ? 2 * shape.radius : 0;
  return `${across}, ${amount(shape.height + caps)} m long`;
}

function partRows(part: PartRecord): Row[] {
  const rows: Row[] = [[label(part.shape.type), sizeOf(part.shape)]];
  if (part.mass !== undefined) rows.push(["Dry mass", mass(part.mass)]);
  rows.push(["Island", part.island]);
  const components = part.components?.map(({ type }) => label(type)) ?? [];
  if (components.length > 0) rows.push(["Components", components.join(", ")]);
  for (const [name, tank] of Object.entries(part.resources ?? {})) {
    rows.push([label(name), `${amount(tank.amount)} of ${amount(tank.capacity)}`]);
  }
  return rows;
}

function edgeRows(edge: EdgeRecord): Row[] {
  const against = (write: typeof force, load?: number | null, limit?: number) =>
    limit === undefined ? write(load) : `${write(load)} of ${write(limit)}`;
  const share = shareOfLimit(edge);
  const rows: Row[] = [
    [label(edge.joint?.type ?? "rigid"), `${edge.parent} to ${edge.child}`],
    ["Force", against(force, edge.load?.force, edge.break_force)],
    ["Torque", against(torque, edge.load?.torque, edge.break_torque)],
  ];
  if (share !== null) rows.push(["Of break limit", `${(100 * share).toFixed(1)}%`]);
  return rows;
}

export function Details({ piece }: { piece: Piece }) {
  const isPart = piece.kind === "part";
  const rows = isPart ? partRows(piece.record) : edgeRows(piece.record);
  return (
    <>
      <h3>
        {(isPart && piece.record.name) || piece.record.id} <span class="muted">{piece.kind}</span>
      </h3>
      <dl>
        {rows.map(([name, value], index) => (
          <Fragment key={index}>
            <dt class="muted">{name}</dt>
            <dd class="figure">{value}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}
