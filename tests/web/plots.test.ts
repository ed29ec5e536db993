// The plots of a vessel's past and future. The map is left out, as it is slow to draw in software.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { breakRoute, withoutWebGL } from "./canvas";
import { eventually, openSite } from "./harness";

const site = await openSite({ flags: [] });
const VESSELS = "/v1/saves/lab/vessels";

// A lamp draws 10 W from 100 kJ, on a circle 200 km up. An hour has passed.
const LAMP = {
  shape: { type: "sphere", radius: 1 },
  mass: 50,
  resources: { charge: { capacity: 100_000 } },
  components: [{ type: "converter", inputs: { charge: 10 } }],
};
await site.call("POST", "/v1/saves", { id: "lab" });
await site.call("POST", VESSELS, [
  { id: "lamp", design: { parts: [LAMP] }, orbit: { body: "Kerbin", altitude: 2e5 } },
  { id: "nowhere", propagator: "none" },
]);
await site.call("POST", "/v1/saves/lab/advance", { by: "1h" });

async function readout(page: Page): Promise<string> {
  const lines = await page.locator(".plots-readout span, .plot figcaption span").allTextContents();
  return lines.join(" | ");
}

test("the readout follows the keys and the pointer, into the past and the future", async (t) => {
  const page = await site.visit(t, "#save=lab&vessel=lamp&tab=plots", { prepare: withoutWebGL });
  // The speed of that circle is the root of 3.5316e12 / 8e5.
  await eventually(
    () => readout(page),
    "T+01:00:00 | now · Kerbin | Altitude | 200 km | Speed | 2,101 m/s | Charge | 64 kJ | Mass | 50 kg",
  );
  await page.getByRole("button", { name: "10m" }).click();
  const charts = page.locator(".plots-charts");
  await charts.waitFor();
  for (let i = 0; i < 16; i++) await charts.press("PageUp");
  await eventually(() => readout(page), /^T\+00:50:00 \| −10m .* 70 kJ/);

  const area = page.locator(".u-over").first();
  const { width } = (await area.boundingBox())!;
  await area.click({ position: { x: 0.75 * width, y: 20 } });
  await eventually(() => readout(page), /^T\+01:0[45]:.* 6(1|0\.9)[.\d]* kJ/);
  await eventually(() => page.url(), /time=3(89|90)\d/);

  await page.getByRole("button", { name: "1d" }).click();
  await eventually(() => page.getByLabel("Marked events").innerText(), /\+1h 46m\s.*charge/);
});

test("the past stands when the future fails", async (t) => {
  const prepare = async (page: Page) => {
    await withoutWebGL(page);
    await breakRoute(page, /trajectory\?from=3600&/, "it would cost too much");
  };
  const page = await site.visit(t, "#save=lab&vessel=lamp&tab=plots", { prepare, refusals: true });
  await page.locator(".plots").getByText("It would cost too much.").waitFor();
  assert.match(await readout(page), /Charge \| 64 kJ/);
});

test("a vessel with no place has nothing to plot", async (t) => {
  const page = await site.visit(t, "#save=lab&vessel=nowhere&tab=plots", { prepare: withoutWebGL });
  await page.getByText("Nothing to plot").waitFor();
});
