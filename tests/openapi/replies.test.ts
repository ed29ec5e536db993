// Replies that are richer than the examples: every read of saves that hold a little of everything.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, GAME, sourcePath, sourceText } from "./client";
import { messagesOf } from "./description";

const CUBE = { shape: { type: "box", size: [1, 1, 1] }, mass: 100 };
const PROBE = { parts: [{ id: "core", ...CUBE }] };

/** What a read needs besides its path. */
const QUERIES: Record<string, string> = {
  listEvents: "?limit=10000",
  getTrajectory: "?to=now%2B1m&samples=3&fields=surface,sunlight,mass,resources",
  listEclipses: "?to=now%2B1m",
  listApproaches: "?to=now%2B1m&target=Sun",
  getReport: "?horizon=1m",
  sampleField: "?position=7000000,0,0",
  streamEvents: "?after=0&follow=false",
};

/** Reads all that there is in saves, and keeps each text that any key has had. */
class Crawler {
  private readonly seen = new Set<string>();

  constructor(private readonly client: Client) {}

  /** A parameter takes each id of the list that stands before it in the path. */
  private async expand(path: string): Promise<string[]> {
    const [, list, rest] = /^(.*?)\/{\w+}(.*)$/.exec(path) ?? [];
    if (!list) return [path];
    const { items = [] } = (await this.client.send(`GET ${list}`)).value;
    const paths = [];
    for (const { id, ref, name } of items) {
      paths.push(...(await this.expand(`${list}/${encodeURIComponent(id ?? ref ?? name)}${rest}`)));
    }
    return paths;
  }

  async read(save: string): Promise<void> {
    for (const { method, path, operationId } of this.client.description.operations) {
      if (method !== "GET" || !path.includes("{save}")) continue;
      for (const target of await this.expand(path.replace("{save}", save))) {
        const reply = await this.client.send(`GET ${target}${QUERIES[operationId] ?? ""}`);
        for (const [pair] of reply.text.matchAll(/"\w+":("[^"]*"|null)/g)) {
          this.seen.add(`${operationId} ${pair}`);
        }
      }
    }
  }

  /** Gives those of `values` that `key` had in no reply of the operation. */
  unseen(operationId: string, key: string, values: (string | null)[]): (string | null)[] {
    return values.filter(
      (each) => !this.seen.has(`${operationId} "${key}":${JSON.stringify(each)}`),
    );
  }
}

/** Brings about the events and situations that the fixture lacks. */
async function stageMishaps(client: Client): Promise<void> {
  const call = (line: string, body?: unknown) =>
    client.call(line.replace(" ", " /v1/saves/mishaps"), body);
  const launch = (id: string, design: object, place: object) =>
    call("POST /vessels", { id, design, ...place });
  const command = (id: string, ...commands: object[]) =>
    call(`POST /vessels/${id}/commands`, commands);
  const orbit = (altitude: number) => ({ orbit: { body: "Kerbin", altitude } });
  const falling = (body: string, height: number, speed: number) => ({
    state: { body, position: [0, 0, height], velocity: [0, 0, -speed] },
  });
  const near = (vessel: string, z: number, speed = 0) => ({
    near: { vessel, offset: [0, 0, z], velocity: [0, 0, speed] },
  });

  await client.call("POST /v1/saves", { id: "mishaps" });
  await launch("entering", PROBE, falling("Kerbin", 670100, 100));
  await launch("landing", PROBE, falling("Minmus", 60001, 1));
  await launch("splashing", PROBE, falling("Kerbin", 600001, 1));
  await launch("falling", PROBE, falling("Mun", 1e6, 1));
  await launch("leaving", PROBE, falling("Mun", 2429000, -2000));
  await launch("escaping", PROBE, falling("Mun", 1e6, -2000));
  await launch("wild", PROBE, orbit(2e5));
  await call("PUT /vessels/wild/effects/push", { type: "acceleration", value: [0, 0, 1e30] });
  await launch("gone", PROBE, orbit(3e5));
  await command("gone", { type: "pin" }, { type: "unpin" });
  await command("gone", { type: "swap_part", part: "core", ref: "battery" });
  await call("DELETE /vessels/gone");

  const engine = { type: "engine", thrust: 1000, isp: 100, propellants: { fuel: 1 }, active: true };
  const chute = { type: "parachute", area: 30, deploy_altitude: 5000, active: true };
  const fuelled = { ...CUBE, resources: { fuel: { capacity: 1 } }, components: [engine] };
  await launch("dry", { parts: [fuelled] }, orbit(4e5));
  await command("dry", { type: "throttle", value: 1 });
  await launch(
    "chute",
    { parts: [{ ...CUBE, components: [chute] }] },
    falling("Kerbin", 605100, 100),
  );

  const port = { parts: [{ id: "port", ref: "docking-port" }] };
  await launch("left", port, orbit(5e5));
  await launch("right", port, near("left", 1));
  await command("left", { type: "dock", target: "right" }, { type: "undock" });

  const parts = ["a", "b", "c"].map((id, index) => ({ id, ...CUBE, position: [2 * index, 0, 0] }));
  const joint = { type: "ball" };
  const weak = { parent: "a", child: "b", break_force: 10 };
  const edges = [weak, { parent: "b", child: "c", joint }, { parent: "a", child: "c", joint }];
  await launch("frail", { parts, edges }, orbit(6e5));
  await call("PUT /vessels/frail/effects/pull", { type: "force", value: [-100, 0, 0], part: "a" });
  const brittle = [{ ...parts[0], crash_speed: 1 }, parts[1]];
  await launch(
    "brittle",
    { parts: brittle, edges: [{ parent: "a", child: "b" }] },
    near("frail", 50),
  );
  await launch("stone", PROBE, {
    near: { vessel: "brittle", offset: [-4, 0, 0], velocity: [5, 0, 0] },
  });
  await call("PUT /observers/frail", { lease: 3 });

  await call("PATCH /career", { funds: 1, upkeep: 10, day: 5 });
  await call("POST /contracts", { deadline: 2 });
  await call("POST /alarms", { type: "maneuver", vessel: "dry", time: 2 });
  await call("POST /advance", { by: 20, dry_run: true });
  await call("POST /advance", { by: 20, stop_on: ["flameout"] });
  await call("POST /advance", { to: 20 });
}

test("every read of rich saves is as described", async (t) => {
  const client = await Client.open(t, ["--kernel", sourcePath("tests/data/spk/types.bsp")]);
  const { event, state } = client.description.document.components.schemas;
  const crawler = new Crawler(client);

  client.plant("old");
  await client.call("PATCH /v1/saves/old", { clock: { running: false } });
  await crawler.read("old");

  const game = sourceText(`${GAME}/saves/career/persistent.sfs`);
  await client.call("POST /v1/saves/game/import/sfs?fly_nodes=true", game);
  await client.call("POST /v1/saves/game/import/craft", sourceText(`${GAME}/Ships/VAB/Kite.craft`));
  await crawler.read("game");

  await stageMishaps(client);
  await crawler.read("mishaps");
  await client.call("POST /v1/saves", { id: "empty", system: "void" });
  await crawler.read("empty");
  await client.call("GET /v1/saves");

  assert.deepEqual(crawler.unseen("listEvents", "type", event.properties.type.enum), []);
  assert.deepEqual(
    crawler.unseen("getState", "situation", state.properties.situation.anyOf[1].enum),
    [],
  );
  for (const key of ["position", "orbit", "surface", "situation", "utc"]) {
    assert.deepEqual(crawler.unseen("getVessel", key, [null]), [], `no ${key} was null`);
  }
});

test("a live stream's events, frames and end are as described", async (t) => {
  const client = await Client.open(t);
  await client.call("POST /v1/saves", { id: "live", epoch: "2030-01-01T00:00:00Z" });
  for (const altitude of [100000, 100050]) {
    const launch = { id: `at-${altitude}`, design: PROBE, orbit: { body: "Mun", altitude } };
    await client.call("POST /v1/saves/live/vessels", launch);
  }
  let deletion: Promise<unknown> | undefined;
  const line = "GET /v1/saves/live/stream?after=0&near=at-100000";
  const { text } = await client.send(line, {}, async (sofar) => {
    if (sofar.includes("event: frame")) await (deletion ??= client.call("DELETE /v1/saves/live"));
  });
  assert.match(text, /^event: launched$/m);
  assert.equal(messagesOf(text).at(-1).reason, "deleted");
});
