// The map's arithmetic, against the states that the service computes. It needs no browser.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Quaternion, Vector3 } from "three";
import type { Body, Vector } from "../../api/web/src/api/records";
import { type Course, courseOf, placeOnArc } from "../../api/web/src/map/model/course";
import { orbitFromElements } from "../../api/web/src/map/model/elements";
import { fleetOf } from "../../api/web/src/map/model/fleet";
import { System, vectorOf } from "../../api/web/src/map/model/system";
import { Service } from "./service";

const service = new Service({});
const read = (path: string) => service.call("GET", `/v1/saves/${path}`);

before(async () => {
  await service.start();
  for (const system of ["sol", "void"]) {
    const settings = { gravity: "patched", rails_drag: false };
    await service.call("POST", "/v1/saves", { id: system, system, settings });
  }
});
after(() => service.remove());

async function systemOf(save: string): Promise<System> {
  const bodies: Body[] = (await read(`${save}/bodies`)).items;
  const states = await Promise.all(bodies.map(({ name }) => read(`${save}/bodies/${name}/state`)));
  return new System(bodies.map((body, index) => ({ ...body, state: states[index] })));
}

function assertNear(found: Vector3, expected: Vector, share: number, what: string): void {
  const miss = found.distanceTo(vectorOf(expected));
  assert.ok(miss <= share * Math.hypot(...expected), `${what} is ${miss} m out`);
}

const TILTED = { inclination_deg: 63, ascending_node_deg: 200, periapsis_argument_deg: 75 };
const aboutMars = (shape: object) => ({ orbit: { body: "Mars", ...TILTED, ...shape } });
const fromMars = (velocity: Vector) => ({
  state: { body: "Mars", position: [2e7, 0, 0], velocity },
});
/** From 20,000 km, by the `gm` of Mars in DE440. */
const ESCAPE_SPEED = Math.sqrt((2 * 4.282837362069909e13) / 2e7);

const PLACEMENTS = {
  circle: aboutMars({ altitude: 4e5, mean_anomaly_deg: 10 }),
  equatorial: { orbit: { body: "Uranus", altitude: 5e7 } },
  retrograde: { orbit: { body: "Earth", altitude: 2e6, inclination_deg: 180 } },
  ellipse: aboutMars({ semi_major_axis: 9e6, eccentricity: 0.55, mean_anomaly_deg: 250 }),
  needle: aboutMars({ semi_major_axis: 2e8, eccentricity: 0.98, mean_anomaly_deg: -0.5 }),
  hyperbola: aboutMars({ semi_major_axis: -4e6, eccentricity: 2.2, mean_anomaly_deg: -100 }),
  parabola: fromMars([-0.6 * ESCAPE_SPEED, 0, 0.8 * ESCAPE_SPEED]),
  vertical: fromMars([1500, 0, 0]),
  landed: { surface: { body: "Mars", latitude_deg: 40, longitude_deg: -70 } },
  adrift: { state: { body: "Void", position: [5, -2, 1], velocity: [1, 2, -3] } },
};

for (const [id, placement] of Object.entries(PLACEMENTS)) {
  test(`a vessel is carried on as the service does: ${id}`, async () => {
    const save = id === "adrift" ? "void" : "sol";
    const launch = { id, design: { parts: [{ ref: "capsule" }] }, ...placement };
    const vessel = await service.call("POST", `/v1/saves/${save}/vessels`, launch);
    const [craft] = fleetOf([vessel], await systemOf(save));
    assert.ok(craft);
    // A vertical path has no plane, and a parabola no size, so their elements cannot give them.
    const hasElements = "orbit" in placement;
    const rebuilt = hasElements && orbitFromElements(craft.planet.record, vessel.state.orbit, 0);
    assert.equal(Boolean(rebuilt), hasElements);

    for (const time of [0, 1, 700, 5000, 30000]) {
      const { position } = await read(`${save}/vessels/${id}/state?time=${time}`);
      const share = id === "parabola" ? 1e-6 : 1e-10;
      assertNear(craft.orbit.positionAt(time, new Vector3()), position, share, `at ${time}, it`);
      if (rebuilt)
        assertNear(rebuilt.positionAt(time, new Vector3()), position, share, "its conic");
    }
  });
}

for (const [save, root] of [
  ["demo", "Sun"],
  ["sol", "Sun"],
]) {
  test(`the bodies of ${save} move and turn as the service says`, async () => {
    const time = 4e7;
    const system = await systemOf(save!);
    system.moveTo(time);
    assert.ok(system.planets.length >= 10);
    for (const planet of system.planets) {
      const state = await read(`${save}/bodies/${planet.name}/state?time=${time}&body=${root}`);
      assertNear(planet.position, state.position, 1e-11, planet.name);
      const turn = planet.rotationAt(time, new Quaternion());
      assert.ok(turn.angleTo(new Quaternion(...state.rotation)) < 1e-6, planet.name);
    }
  });
}

async function courseFor(vessel: string, to: number): Promise<Course> {
  const path = await read(`demo/vessels/${vessel}/trajectory?to=${to}&samples=240`);
  return courseOf(path, await systemOf("demo"));
}

/** The samples are other ones than those that the course was made of. */
async function assertFollows(course: Course, vessel: string, to: number, share: number) {
  const { samples } = await read(`demo/vessels/${vessel}/trajectory?from=5&to=${to}&samples=701`);
  for (const { time, body, position } of samples) {
    const arc = course.arcs.find(({ start, end }) => start <= time && time <= end);
    assert.equal(arc?.planet.name, body, `at ${time}`);
    const place = placeOnArc(arc!, arc!.orbit.anomalyAt(time), new Vector3());
    assertNear(place, position, share, `at ${time}, the path`);
  }
}

test("a flyby is three conics, with its encounter, periapsis and escape marked", async () => {
  const course = await courseFor("transfer", 50000);
  assert.deepEqual(
    course.arcs.map(({ planet, patch }) => `${patch} ${planet.name}`),
    ["0 Kerbin", "1 Mun", "2 Kerbin"],
  );
  await assertFollows(course, "transfer", 50000, 1e-8);

  const marks = course.marks.filter(({ title }) => title.startsWith("Mun"));
  assert.deepEqual(
    marks.map(({ title }) => title),
    ["Mun encounter", "Mun periapsis", "Mun escape"],
  );
  const { orbit, surface } = await read(`demo/vessels/transfer/state?time=${marks[1]!.time}`);
  assert.ok(Math.abs(surface.altitude - orbit.periapsis_altitude) < 0.01);
  assert.ok(Math.abs(marks[1]!.altitude! - orbit.periapsis_altitude) < 0.01);
});

test("a powered ascent is followed between its samples", async () => {
  const course = await courseFor("rocket", 2400);
  await assertFollows(course, "rocket", 2400, 1e-4);
  // Its first stage comes down meanwhile, which is no mark on its own path.
  assert.deepEqual(
    course.marks.filter(({ kind }) => kind === "impact"),
    [],
  );
});

test("a path ends at its impact, and a landed vessel has none", async () => {
  const { arcs, marks } = await courseFor("impactor", 86400);
  assert.equal(marks.at(-1)?.title, "Impact on Mun");
  assert.equal(arcs.at(-1)?.end, marks.at(-1)?.time);
  assert.deepEqual(await courseFor("lander", 86400), { arcs: [], marks: [] });
});
