// Gathers solids that share a geometry, so that each kind is one draw call.

import {
  BoxGeometry,
  BufferGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Quaternion,
  type Raycaster,
  SphereGeometry,
  Vector3,
} from "three";
import type { Edge, Part, Piece, Shape } from "./structure";

type Solid = "box" | "sphere" | "cylinder" | "cone";

interface Instance {
  piece: Piece;
  matrix: Matrix4;
  colour: Color;
}

const ALONG = new Vector3(0, 0, 1);
const UNTURNED = new Quaternion();
/** A bead at an edge's anchor, in widths of its strut. */
const BEAD = 2.4;

/** Of radius 1 and length 1, along z. */
function unitSolid(solid: Solid, sides: number): BufferGeometry {
  if (solid === "box") return new BoxGeometry();
  const geometry =
    solid === "sphere"
      ? new SphereGeometry(1, sides, sides / 2)
      : solid === "cone"
        ? new ConeGeometry(1, 1, sides)
        : new CylinderGeometry(1, 1, 1, sides);
  return geometry.rotateX(Math.PI / 2);
}

function facetted({ vertices, triangles }: Shape & { type: "mesh" }): BufferGeometry {
  const corners = triangles.flat().flatMap((index) => vertices[index] ?? [0, 0, 0]);
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** The more solids there are, the fewer sides each has. */
function sidesFor(count: number): number {
  return count > 2000 ? 6 : count > 200 ? 16 : 40;
}

export class Batches {
  readonly group = new Group();
  private readonly kinds = new Map<string, { geometry: BufferGeometry; instances: Instance[] }>();
  private readonly pieces = new Map<InstancedMesh, Piece[]>();
  private readonly sides: number;

  constructor(count: number) {
    this.sides = sidesFor(count);
  }

  addPart(part: Part, colour: Color): void {
    const { shape } = part.record;
    const add = (solid: Solid, scale: Vector3, lift = 0) => {
      const position = new Vector3(0, 0, lift).applyQuaternion(part.rotation).add(part.position);
      this.addSolid(solid, part, colour, new Matrix4().compose(position, part.rotation, scale));
    };
    if (shape.type === "mesh") {
      const matrix = new Matrix4().compose(part.position, part.rotation, new Vector3(1, 1, 1));
      this.add(JSON.stringify(shape), () => facetted(shape), { piece: part, colour, matrix });
    } else if (shape.type === "box") {
      add("box", new Vector3(...shape.size));
    } else if (shape.type === "sphere") {
      add("sphere", new Vector3().setScalar(shape.radius));
    } else {
      const { type, radius, height } = shape;
      if (height > 0) add(type === "cone" ? type : "cylinder", new Vector3(radius, radius, height));
      for (const end of type === "capsule" ? [-height / 2, height / 2] : []) {
        add("sphere", new Vector3().setScalar(radius), end);
      }
    }
  }

  /** A bead at the anchor, and perhaps a strut from it to the middle of each part. */
  addEdge(edge: Edge, colour: Color, width: number, withStruts: boolean): void {
    const bead = new Vector3().setScalar(BEAD * width);
    this.addSolid("sphere", edge, colour, new Matrix4().compose(edge.position, UNTURNED, bead));
    for (const { position } of withStruts ? [edge.parent, edge.child] : []) {
      const span = position.clone().sub(edge.position);
      const scale = new Vector3(width, width, span.length());
      if (scale.z === 0) continue;
      const turn = new Quaternion().setFromUnitVectors(ALONG, span.normalize());
      const middle = position.clone().lerp(edge.position, 0.5);
      this.addSolid("cylinder", edge, colour, new Matrix4().compose(middle, turn, scale));
    }
  }

  /** Makes the meshes of all that has been added. */
  cast(material: Material): this {
    for (const { geometry, instances } of this.kinds.values()) {
      const mesh = new InstancedMesh(geometry, material, instances.length);
      instances.forEach(({ matrix, colour }, index) => {
        mesh.setMatrixAt(index, matrix);
        mesh.setColorAt(index, colour);
      });
      this.pieces.set(
        mesh,
        instances.map(({ piece }) => piece),
      );
      this.group.add(mesh);
    }
    this.kinds.clear();
    return this;
  }

  pick(ray: Raycaster): Piece | undefined {
    const [hit] = ray.intersectObjects<InstancedMesh>([...this.pieces.keys()]);
    return hit && this.pieces.get(hit.object)?.[hit.instanceId ?? 0];
  }

  dispose(): void {
    for (const mesh of this.pieces.keys()) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
  }

  private addSolid(solid: Solid, piece: Piece, colour: Color, matrix: Matrix4): void {
    this.add(solid, () => unitSolid(solid, this.sides), { piece, colour, matrix });
  }

  private add(key: string, make: () => BufferGeometry, instance: Instance): void {
    const kind = this.kinds.get(key) ?? { geometry: make(), instances: [] };
    this.kinds.set(key, kind);
    kind.instances.push(instance);
  }
}
