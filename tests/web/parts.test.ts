// The view of a vessel's parts and edges.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { Vector3 } from "three";
import { structureOf } from "../../api/web/src/vessel/structure";
import { breakRoute, tallyOf } from "./canvas";
import { eventually, openSite } from "./harness";

const CANVAS = ".parts canvas";
const VESSELS = "/v1/saves/yard/vessels";
const CUBE = { shape: { type: "box", size: [1, 1, 1] }, mass: 100 };

const site = await openSite({ flags: [] });
await site.call("POST", "/v1/saves", { id: "yard", system: "void" });

const details = (page: Page) => page.locator(".parts-details").innerText();

function launch(id: string, x: number, more: object) {
  const state = { body: "Void", position: [x, 0, 0], velocity: [0, 0, 0] };
  return site.call("POST", VESSELS, { id, state, ...more });
}

// Three equal cubes in a row, pushed from behind with 3,000 N: the edges bear 2,000 and 1,000.
await launch("train", 0, {
  design: {
    parts: ["tail", "middle", "nose"].map((id, z) => ({ id, position: [0, 0, z], ...CUBE })),
    edges: [
      { id: "front", parent: "middle", child: "nose", joint: { type: "ball" } },
      { id: "back", parent: "tail", child: "middle", break_force: 8000 },
    ],
  },
});
await site.call("PUT", "/v1/saves/yard/observers/train", {});
await site.call("PUT", `${VESSELS}/train/effects/push`, {
  type: "force",
  value: [0, 0, 3000],
  part: "tail",
});
await site.call("POST", "/v1/saves/yard/advance", { by: 0.2 });

test("a part is drawn where its island's joint has carried it", () => {
  const half = Math.SQRT1_2;
  const shape = { type: "sphere", radius: 1 } as const;
  // The whole is turned a quarter about z, and the arm a further quarter, about the hull's middle.
  const { parts } = structureOf(
    [
      {
        id: "arm",
        main: false,
        parts: ["arm"],
        center_of_mass: [2, 0, 0],
        position: [8, 0, 0],
        rotation: [0, 0, 1, 0],
      },
      {
        id: "hull",
        main: true,
        parts: ["hull"],
        center_of_mass: [0, 0, 0],
        position: [10, 0, 0],
        rotation: [0, 0, half, half],
      },
    ],
    [{ id: "hand", island: "arm", position: [3, 0, 0], shape }],
    [],
  );
  assert.ok(parts[0]!.position.distanceTo(new Vector3(0, 3, 0)) < 1e-12);
});

test("islands and loads are told, by pointer and by keyboard", async (t) => {
  const page = await site.visit(t, "#save=yard&vessel=train&tab=parts");
  await eventually(
    () => page.locator(".parts-legend li").allInnerTexts(),
    ["Main island 2 parts", "nose 1 part"],
  );
  await eventually(async () => (await tallyOf(page, CANVAS)).triangles > 0, true);
  await page.locator(CANVAS).hover();
  await eventually(() => details(page), /^middle part\s+Box\s+1 × 1 × 1 m\s+Dry mass\s+100 kg/);

  await page.getByRole("button", { name: "Loads" }).click();
  await eventually(() => page.locator(".parts-legend").innerText(), /100%[^]*1,000 N/);
  await page.getByRole("button", { name: "Next edge" }).press("Enter");
  await eventually(() => details(page), /^back edge[^]*2,000 N of 8,000 N[^]*25\.0%/);
  await page.keyboard.press("Enter");
  await eventually(() => details(page), /^front edge\s+Ball\s+middle to nose\s+Force\s+1,000 N/);
});

test("10,000 parts are one draw call", async (t) => {
  const parts = Array.from({ length: 10_000 }, (_, index) => ({
    id: `p${index}`,
    position: [index % 100, 0, Math.floor(index / 100)],
    ...CUBE,
  }));
  const edges = parts.slice(1).map(({ id }, index) => ({ parent: `p${index}`, child: id }));
  await launch("wall", 1e6, { design: { parts, edges } });
  const page = await site.visit(t, "#save=yard&vessel=wall&tab=parts");
  await eventually(async () => (await tallyOf(page, CANVAS)).triangles, 12 * parts.length);
  assert.equal((await tallyOf(page, CANVAS)).drawCalls, 1);
});

test("a failure can be retried, and a vessel with no parts says so", async (t) => {
  await launch("ghost", -1e6, { propagator: "static" });
  let mend = async () => {};
  const prepare = async (page: Page) => (mend = await breakRoute(page, /graph/, "it is too much"));
  const page = await site.visit(t, "#save=yard&vessel=ghost&tab=parts", {
    prepare,
    refusals: true,
  });
  await page.getByText("It is too much.").waitFor();
  await mend();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("No parts").waitFor();
});
