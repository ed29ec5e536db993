// A vessel's parts and edges, placed as its islands stand now, in the main island's design axes.

import { Quaternion, Vector3 } from "three";
import { get, getAll, vesselPath } from "../api/client";
import type { Quaternion as Rotation, State, Vector } from "../api/records";

export type Shape =
  | { type: "box"; size: Vector }
  | { type: "sphere"; radius: number }
  | { type: "cylinder" | "capsule" | "cone"; radius: number; height: number }
  | { type: "mesh"; vertices: Vector[]; triangles: Vector[] };

export interface PartRecord {
  id: string;
  name?: string;
  island: string;
  position?: Vector;
  rotation?: Rotation;
  shape: Shape;
  mass?: number;
  resources?: State["resources"];
  components?: { type: string }[];
}

export interface EdgeRecord {
  id: string;
  parent: string;
  child: string;
  anchor?: Vector;
  break_force?: number;
  break_torque?: number;
  joint?: { type: string };
  load?: { force: number | null; torque: number | null };
}

export interface IslandRecord {
  id: string;
  main: boolean;
  center_of_mass: Vector;
  position?: Vector | null;
  rotation?: Rotation | null;
  parts: string[];
}

export interface Part {
  readonly kind: "part";
  readonly record: PartRecord;
  /** Its island's place in `Structure.islands`. */
  readonly island: number;
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

export interface Edge {
  readonly kind: "edge";
  readonly record: EdgeRecord;
  readonly parent: Part;
  readonly child: Part;
  readonly position: Vector3;
}

export type Piece = Part | Edge;

export interface Structure {
  /** The main one is first. */
  readonly islands: readonly IslandRecord[];
  readonly parts: readonly Part[];
  readonly edges: readonly Edge[];
}

const vectorOf = (from: Vector | null | undefined) => new Vector3(...(from ?? [0, 0, 0]));
const rotationOf = (from: Rotation | null | undefined) => new Quaternion(...(from ?? [0, 0, 0, 1]));

/** What carries an island from its design pose to where its joints have moved it. */
function postureOf(island: IslandRecord, main: IslandRecord) {
  const toMain = rotationOf(main.rotation).invert();
  const turn = toMain.clone().multiply(rotationOf(island.rotation));
  const shift = new Vector3();
  if (island.position && main.position) {
    shift.subVectors(vectorOf(island.position), vectorOf(main.position)).applyQuaternion(toMain);
    shift.add(vectorOf(main.center_of_mass));
    shift.sub(vectorOf(island.center_of_mass).applyQuaternion(turn));
  }
  return { turn, carry: (place?: Vector) => vectorOf(place).applyQuaternion(turn).add(shift) };
}

export function structureOf(
  islandRecords: IslandRecord[],
  partRecords: PartRecord[],
  edgeRecords: EdgeRecord[],
): Structure {
  const islands = [...islandRecords].sort((a, b) => Number(b.main) - Number(a.main));
  const postures = islands.map((island) => postureOf(island, islands[0] ?? island));
  const indices = new Map(islands.map(({ id }, index) => [id, index]));

  // The three lists are three requests, so what a split has left unmatched is dropped.
  const parts = partRecords.flatMap((record): Part[] => {
    const island = indices.get(record.island) ?? -1;
    const posture = postures[island];
    if (!posture) return [];
    const rotation = rotationOf(record.rotation).premultiply(posture.turn);
    return [{ kind: "part", record, island, position: posture.carry(record.position), rotation }];
  });
  const byId = new Map(parts.map((part) => [part.record.id, part]));
  const edges = edgeRecords.flatMap((record): Edge[] => {
    const [parent, child] = [byId.get(record.parent), byId.get(record.child)];
    if (!parent || !child) return [];
    const anchor = record.anchor && postures[parent.island]?.carry(record.anchor);
    const position = anchor ?? parent.position.clone().lerp(child.position, 0.5);
    return [{ kind: "edge", record, parent, child, position }];
  });
  return { islands, parts, edges };
}

export async function readStructure(save: string, vessel: string, signal: AbortSignal) {
  const path = vesselPath(save, vessel);
  const [islands, parts, graph] = await Promise.all([
    getAll<IslandRecord>(`${path}/islands`, {}, signal),
    getAll<PartRecord>(`${path}/parts`, {}, signal),
    get<{ edges: EdgeRecord[] }>(`${path}/graph`, {}, signal),
  ]);
  return structureOf(islands, parts, graph.edges);
}
