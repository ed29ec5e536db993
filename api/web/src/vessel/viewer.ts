// Draws a vessel's structure. Edges lie inside parts, so they are drawn over them.

import {
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
} from "three";
import type { Painter, Stage } from "../stage/stage";
import { token } from "../stage/token";
import { Turntable } from "../stage/turntable";
import { Batches } from "./batches";
import { edgeColour, greatestForce, islandColour } from "./loads";
import type { Piece, Structure } from "./structure";

export type Emphasis = "islands" | "loads";

const FIELD_OF_VIEW_DEG = 28;
/** Distances are in radii of the vessel. */
const FITTING_DISTANCE = 1.05 / Math.sin(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2));
const NEAREST = 0.05;
const FARTHEST = 12;
/** A strut's radius is the lesser of these shares of the vessel's radius and of a typical edge. */
const STRUT_OF_VESSEL = 0.014;
const STRUT_OF_EDGE = 0.07;
/** Neighbours in one island take these shades in turn, so that each part shows. */
const SHADES = [1, 0.7, 0.85];
const GHOST = "#9fb2cc";
const HIGHLIGHT = new Color("#ffffff");

const SEE_THROUGH = { transparent: true, depthWrite: false };

function strutWidth({ edges }: Structure, radius: number): number {
  const lengths = edges.map(({ parent, child }) => parent.position.distanceTo(child.position));
  const typical = lengths.sort((a, b) => a - b)[lengths.length >> 1] || Infinity;
  return Math.min(STRUT_OF_VESSEL * radius, STRUT_OF_EDGE * typical);
}

export class Viewer implements Painter {
  readonly turntable = new Turntable();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG);
  private readonly size = new Vector2();
  private readonly lit = new Scene();
  private readonly over = new Scene();
  private readonly solid = new MeshPhongMaterial({ shininess: 40, specular: 0x222222 });
  private readonly ghost = new MeshLambertMaterial({ ...SEE_THROUGH, opacity: 0.3 });
  private readonly plain = new MeshBasicMaterial();
  private readonly glaze = new MeshBasicMaterial({ ...SEE_THROUGH, opacity: 0.4 });
  private parts = new Batches(0);
  private edges = new Batches(0);
  private marked = new Batches(0);
  private readonly bounds = new Sphere(new Vector3(), 1);
  private readonly direction = new Vector3();
  private width = 0;

  constructor(private readonly stage: Stage) {
    const lamp = new DirectionalLight(0xffffff, 2.2);
    const sky = new HemisphereLight(0xffffff, 0x55607a, 1.3);
    lamp.position.set(-1, 1.2, 1);
    sky.position.set(0, 0, 1);
    this.camera.up.set(0, 0, 1);
    this.camera.add(lamp, lamp.target);
    this.lit.add(this.camera, sky);
    Object.assign(this.turntable, { nearest: NEAREST, farthest: FARTHEST });
    this.reset();
    stage.renderer.autoClear = false;
    stage.renderer.setClearColor(token("ground"));
    stage.show(this);
  }

  show(structure: Structure, emphasis: Emphasis): void {
    const byIsland = emphasis === "islands";
    const parts = new Batches(structure.parts.length);
    structure.parts.forEach((part, index) => {
      const colour = new Color(byIsland ? islandColour(part.island) : GHOST);
      parts.addPart(part, colour.multiplyScalar(SHADES[index % SHADES.length] ?? 1));
    });
    parts.cast(byIsland ? this.solid : this.ghost);
    this.parts = this.swap(this.lit, this.parts, parts);
    new Box3().setFromObject(parts.group).getBoundingSphere(this.bounds);
    this.width = strutWidth(structure, this.bounds.radius);

    // Among islands, only the joints between them are marked.
    const edges = new Batches(structure.edges.length);
    const greatest = greatestForce(structure.edges);
    for (const edge of structure.edges) {
      if (byIsland && edge.parent.island === edge.child.island) continue;
      edges.addEdge(edge, edgeColour(edge, greatest), this.width, !byIsland);
    }
    this.edges = this.swap(this.over, this.edges, edges.cast(this.plain));
  }

  highlight(piece: Piece | undefined): void {
    const marked = new Batches(1);
    if (piece?.kind === "part") marked.addPart(piece, HIGHLIGHT);
    if (piece?.kind === "edge") marked.addEdge(piece, HIGHLIGHT, 1.7 * this.width, true);
    this.marked = this.swap(this.over, this.marked, marked.cast(this.glaze));
  }

  pieceAt(x: number, y: number): Piece | undefined {
    const ray = new Raycaster();
    const point = new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y);
    ray.setFromCamera(point, this.camera);
    return this.edges.pick(ray) ?? this.parts.pick(ray);
  }

  reset(): void {
    Object.assign(this.turntable, { yaw: -1.1, pitch: 0.3, distance: FITTING_DISTANCE });
    this.stage.invalidate();
  }

  resize(width: number, height: number): void {
    this.size.set(width, height);
    this.camera.aspect = width / height;
  }

  paint(): boolean {
    const { camera, turntable } = this;
    const { renderer } = this.stage;
    const { center, radius } = this.bounds;
    const range = turntable.distance * radius;
    camera.position.copy(center).addScaledVector(turntable.direction(this.direction), range);
    camera.lookAt(center);
    camera.near = range / 100;
    camera.far = range + 2 * radius;
    camera.updateProjectionMatrix();
    renderer.clear();
    renderer.render(this.lit, camera);
    renderer.clearDepth();
    renderer.render(this.over, camera);
    return false;
  }

  private swap(scene: Scene, old: Batches, fresh: Batches): Batches {
    scene.remove(old.group).add(fresh.group);
    old.dispose();
    this.stage.invalidate();
    return fresh;
  }
}
