// The map itself: what it shows, where it looks, and the order in which a frame is drawn.

import { signal } from "@preact/signals";
import { Vector3 } from "three";
import type { Painter, Stage } from "../stage/stage";
import { isMoving, viewTime } from "../state/time";
import {
  bestSide,
  distanceForCraft,
  distanceForPlanet,
  distanceForSystem,
  fromAbove,
  openOrbit,
  overHorizon,
  type Penalty,
} from "./framing";
import { paintBodies, paintGlobes, planetAt } from "./layers/bodies";
import { CourseLayer } from "./layers/course";
import { VesselLayer } from "./layers/vessels";
import type { Course } from "./model/course";
import { type Craft, locate } from "./model/fleet";
import { type Planet, System } from "./model/system";
import { Easel } from "./paint/easel";
import { Rig } from "./rig";

/** In metres. */
const NEAREST_TO_VESSEL = 50;
const FARTHEST = 1e15;
/** In radii of the body. */
const NEAREST_IN_RADII = 1.15;
const FOLLOWING_IN_RADII = 0.6;
/** Dots besides those of bodies and vessels: the marks and the rings. */
const SPARE_DOTS = 32;

export class Orrery implements Painter {
  /** The body in view, and whether the eye rides with the selected vessel. */
  readonly focus = signal({ body: "", following: false });
  showsOrbits = true;
  /** A vessel that was selected on the map is in view already, so the eye stays where it is. */
  tapped: string | null = null;

  private readonly easel: Easel;
  private readonly vessels: VesselLayer;
  private readonly courses: CourseLayer;
  private readonly rig = new Rig();
  private readonly target = new Vector3();
  private system = new System([]);
  private fleet: readonly Craft[] = [];
  private selected: Craft | null = null;
  private hovered: Craft | null = null;
  /** The eye is to take in the selected vessel's path when it comes, unless it is moved first. */
  private awaitsCourse = false;

  constructor(
    private readonly stage: Stage,
    labelLayer: HTMLElement,
  ) {
    this.easel = new Easel(stage.renderer, labelLayer);
    this.vessels = new VesselLayer(this.easel);
    this.courses = new CourseLayer(this.easel);
    this.rig.farthest = FARTHEST;
    stage.show(this);
  }

  show(system: System, fleet: readonly Craft[], selected: Craft | null, course: Course | null) {
    if (fleet !== this.fleet) {
      this.vessels.setFleet(fleet);
      this.hovered = fleet.find(({ id }) => id === this.hovered?.id) ?? null;
    }
    this.easel.dots.reserve(fleet.length + system.planets.length + SPARE_DOTS);
    this.system = system;
    this.fleet = fleet;
    this.awaitsCourse &&= selected?.id === this.selected?.id;
    this.selected = selected;
    this.courses.setCourse(course);
    if (this.focus.peek().following) {
      const body = selected?.planet.name ?? this.focus.peek().body;
      this.focus.value = { body, following: selected !== null };
    }
    if (this.awaitsCourse && selected && course) this.viewCraft(selected);
    this.redraw();
  }

  viewPlanet(planet: Planet): void {
    this.flyTo(planet, false, distanceForPlanet(planet, this.fleet));
  }

  viewCraft(craft: Craft): void {
    const { course } = this.courses;
    this.flyTo(craft.planet, false, distanceForCraft(craft, course), openOrbit(craft, viewTime()));
    this.awaitsCourse = course === null;
  }

  viewSystem(): void {
    const [root] = this.system.planets;
    if (root) this.flyTo(root, false, distanceForSystem(this.system, this.fleet), fromAbove);
  }

  toggleFollowing(): void {
    const { selected, rig } = this;
    if (!selected) return;
    if (this.focus.peek().following) return this.viewCraft(selected);
    const distance = Math.min(
      rig.distance,
      FOLLOWING_IN_RADII * selected.planet.radius || Infinity,
    );
    this.flyTo(selected.planet, true, distance, overHorizon(selected, viewTime()));
  }

  turn(yaw: number, pitch: number): void {
    this.rig.turn(yaw, pitch);
    this.awaitsCourse = false;
    this.redraw();
  }

  zoom(factor: number): void {
    this.rig.zoom(factor);
    this.awaitsCourse = false;
    this.redraw();
  }

  hover(craft: Craft | null): void {
    if (craft !== this.hovered) this.redraw();
    this.hovered = craft;
  }

  craftAt(x: number, y: number, slack: number): Craft | null {
    return this.vessels.craftAt(x, y, slack);
  }

  planetAt(x: number, y: number, slack: number): Planet | null {
    return planetAt(this.easel, this.system, x, y, slack);
  }

  redraw(): void {
    this.stage.invalidate();
  }

  resize(width: number, height: number): void {
    this.easel.resize(width, height);
  }

  paint(now: number): boolean {
    const { easel, system, rig, vessels, selected, hovered } = this;
    const focus = system.find(this.focus.peek().body);
    if (!focus) return false;
    const time = viewTime();
    const isFlying = rig.carry(easel.eye, this.findTarget(focus, time), system.planets, now);

    // Labels get room in the order in which they ask, and strokes and dots likewise.
    paintGlobes(easel, system, time);
    vessels.paintDots(time);
    if (selected) vessels.paintChosen(selected, time, !this.courses.covers(time));
    if (hovered && hovered !== selected) vessels.paintChosen(hovered, time, true);
    if (selected) this.courses.paint(selected.planet, focus, time);
    paintBodies(easel, system, rig.range, time);
    if (this.showsOrbits) vessels.paintOrbits(focus, selected, time);
    vessels.paintNames(selected, hovered);
    easel.present();
    return isFlying || isMoving.peek();
  }

  private findTarget(focus: Planet, time: number): Vector3 {
    this.system.moveTo(time);
    return this.selected && this.focus.peek().following
      ? locate(this.selected, time, this.target)
      : this.target.copy(focus.position);
  }

  private flyTo(planet: Planet, following: boolean, distance: number, penalty?: Penalty): void {
    const { rig } = this;
    this.focus.value = { body: planet.name, following };
    const target = this.findTarget(planet, viewTime());
    rig.nearest = Math.max(NEAREST_TO_VESSEL, following ? 0 : NEAREST_IN_RADII * planet.radius);
    rig.flyTo(target, distance, bestSide(planet, this.system, penalty));
    this.awaitsCourse = false;
    this.redraw();
  }
}
