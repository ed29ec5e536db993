// The 3D map, in the browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { breakRoute, passFrames, swarm, tallyOf, withoutMotion, withoutWebGL } from "./canvas";
import { eventually, openSite } from "./harness";

const CANVAS = ".map canvas";
const POINT = { design: { parts: [{ ref: "capsule" }] } };
const STILL = { prepare: withoutMotion };

const site = await openSite();

const label = (page: Page, text: string) => page.locator(".map-label:visible", { hasText: text });
const bodyInView = (page: Page) => page.getByLabel("Body in view").inputValue();

async function makeSave(id: string, system: string, launches: object[]): Promise<void> {
  await site.call("POST", "/v1/saves", { id, system });
  const vessels = launches.map((launch) => ({ ...POINT, ...launch }));
  await site.call("POST", `/v1/saves/${id}/vessels`, vessels);
}

/** Where a lone vessel's dot is: its label begins 8 px to the right. */
async function dotOf(page: Page, name: string): Promise<{ x: number; y: number }> {
  await label(page, name).waitFor();
  const box = (await label(page, name).boundingBox())!;
  return { x: box.x - 8, y: box.y + box.height / 2 };
}

async function fromMiddle(page: Page, name: string): Promise<number> {
  const [dot, box] = [await dotOf(page, name), (await page.locator(CANVAS).boundingBox())!];
  return Math.hypot(dot.x - box.x - box.width / 2, dot.y - box.y - box.height / 2);
}

/** It is 1,000 m from the middle of the void, and its name looks like markup. */
const BUOY = "<b>Buoy</b>";
await makeSave("buoy", "void", [
  { id: "buoy", name: BUOY, state: { body: "Void", position: [0, 0, 1000], velocity: [0, 0, 0] } },
]);

test("an encounter is marked, labels do not overlap, and a still map is not redrawn", async (t) => {
  const page = await site.visit(t, "#save=demo&vessel=transfer", STILL);
  await label(page, "Mun encounter").waitFor();
  await label(page, "Mun periapsis").waitFor();
  assert.equal(await bodyInView(page), "Kerbin");

  const boxes = await page
    .locator(".map-label:visible")
    .evaluateAll((labels) => labels.map((each) => each.getBoundingClientRect().toJSON()));
  boxes.forEach((a, index) => {
    for (const b of boxes.slice(index + 1)) {
      assert.ok(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top);
    }
  });
  await eventually(async () => {
    const { frames } = await tallyOf(page, CANVAS);
    await passFrames(page, 10);
    return (await tallyOf(page, CANVAS)).frames - frames;
  }, 0);

  await page.getByRole("button", { name: "Mun periapsis" }).click();
  await eventually(() => page.url(), /time=\d+/);
  await page.getByRole("button", { name: "Mun encounter" }).waitFor({ state: "detached" });
});

test("an impact is marked, and a failed prediction says why", async (t) => {
  let mend = async () => {};
  const prepare = async (page: Page) => {
    await withoutMotion(page);
    mend = await breakRoute(page, /trajectory/, "it would cost too much");
  };
  const page = await site.visit(t, "#save=demo&vessel=impactor", { prepare, refusals: true });
  await page.locator(".map").getByText("It would cost too much.").waitFor();
  await mend();
  await page.locator(".map").getByRole("button", { name: "Try again" }).click();
  await label(page, "Impact on Mun").waitFor();
});

test("the mouse and the keys zoom, turn, select and follow", async (t) => {
  const page = await site.visit(t, "#save=buoy", STILL);
  const first = await fromMiddle(page, BUOY);
  await page.locator(CANVAS).press("-");
  await eventually(async () => (await fromMiddle(page, BUOY)) < 0.7 * first, true);
  const second = await fromMiddle(page, BUOY);

  // From higher up, a point above the middle draws nearer to it.
  await page.mouse.move(700, 500);
  await page.mouse.down();
  await page.mouse.move(700, 620, { steps: 2 });
  await page.mouse.up();
  await eventually(async () => (await fromMiddle(page, BUOY)) < 0.7 * second, true);
  const third = await fromMiddle(page, BUOY);
  await page.mouse.wheel(0, -200);
  await eventually(async () => (await fromMiddle(page, BUOY)) > 1.4 * third, true);

  const dot = await dotOf(page, BUOY);
  await page.mouse.click(dot.x, dot.y);
  await eventually(() => page.url(), /vessel=buoy/);
  await page.locator(CANVAS).press("f");
  await eventually(async () => (await fromMiddle(page, BUOY)) < 7, true);
});

test("a pinch zooms and a tap selects", async (t) => {
  const page = await site.visit(t, "#save=buoy", { ...STILL, phone: true });
  const first = await fromMiddle(page, BUOY);
  const box = (await page.locator(CANVAS).boundingBox())!;
  const fingers = (apart: number) =>
    [-apart, apart].map((dx, id) => ({ id, x: box.x + 190 + dx, y: box.y + box.height / 2 }));
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(100) });
  await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(50) });
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () => (await fromMiddle(page, BUOY)) < 0.6 * first, true);
  assert.doesNotMatch(page.url(), /vessel=/);

  const dot = await dotOf(page, BUOY);
  await page.touchscreen.tap(dot.x + 10, dot.y);
  await eventually(() => page.url(), /vessel=buoy/);
});

test("while the clock runs, vessels move between fetches", async (t) => {
  const state = { body: "Void", position: [0, 0, 1e5], velocity: [0, 0, -100] };
  await makeSave("drift", "void", [{ name: "Drifter", state }]);
  const page = await site.visit(t, "#save=drift", STILL);
  const first = await dotOf(page, "Drifter");
  // No newer state can arrive.
  await page.route(/\/(vessels|states)\b/, () => {});
  await site.call("PATCH", "/v1/saves/drift", { clock: { running: true, rate: 20 } });
  await eventually(async () => (await dotOf(page, "Drifter")).y > first.y + 2, true);
  await site.call("PATCH", "/v1/saves/drift", { clock: { running: false } });
});

test("the solar system can be seen whole, or at any body", async (t) => {
  await site.call("POST", "/v1/saves", { id: "sol", system: "sol" });
  const page = await site.visit(t, "#save=sol");
  await eventually(() => bodyInView(page), "Earth");
  await page.locator(CANVAS).press("Home");
  await label(page, "Saturn").waitFor();
  assert.equal(await label(page, "Moon").count(), 0);
  await page.getByLabel("Body in view").selectOption("Mars");
  await eventually(() => page.url(), /body=Mars/);
  await label(page, "Saturn").waitFor({ state: "hidden" });
});

test("10,000 vessels are a few draw calls, with a bound on their orbits", async (t) => {
  const count = 10_000;
  await makeSave("crowd", "kerbol", swarm(count));
  const page = await site.visit(t, "#save=crowd", STILL);

  // The sky has 9,000 stars, and Kerbin hides a few of the vessels.
  await eventually(async () => (await tallyOf(page, CANVAS)).points > 9000 + 0.9 * count, true);
  const { drawCalls, triangles } = await tallyOf(page, CANVAS);
  assert.ok(drawCalls <= 6, `${drawCalls} draw calls`);
  assert.ok(triangles < 2 * count, `${triangles} triangles`);
  assert.equal(await page.locator(".map-label.vessel:visible").count(), 0);
});

test("without WebGL the map says so, and the rest goes on", async (t) => {
  const page = await site.visit(t, "#save=demo&vessel=station&tab=parts", {
    prepare: withoutWebGL,
  });
  await page.getByText("The map needs WebGL 2").waitFor();
  await page.getByText("The picture needs WebGL 2").waitFor();
  await page.getByRole("button", { name: "Next part" }).click();
  await page.getByText("8 triangles").waitFor();
});
