// For the suites of the views that draw with WebGL.
import type { Page } from "playwright-core";

export interface Tally {
  frames: number;
  drawCalls: number;
  triangles: number;
  points: number;
}

/** What a canvas drew in its last frame. */
export function tallyOf(page: Page, canvas: string): Promise<Tally> {
  return page.locator(canvas).evaluate((element) => (element as unknown as { tally: Tally }).tally);
}

/** Waits for the browser to pass some frames. */
export function passFrames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);
}

/** The eye then jumps instead of flying, which saves drawing the way in software. */
export const withoutMotion = (page: Page) => page.emulateMedia({ reducedMotion: "reduce" });

export const withoutWebGL = (page: Page) =>
  page.addInitScript(() => {
    const prototype = HTMLCanvasElement.prototype as { getContext(kind: string): unknown };
    const open = prototype.getContext;
    prototype.getContext = function (kind) {
      return kind.startsWith("webgl") ? null : open.call(this, kind);
    };
  });

/** Makes the requests that match fail, until the function that it gives is called. */
export async function breakRoute(page: Page, url: RegExp, detail: string) {
  const json = { status: 422, title: "Unprocessable", code: "too_costly", detail };
  await page.route(url, (route) => route.fulfill({ status: 422, json }));
  return () => page.unroute(url);
}

/** Launches of vessels on as many different orbits of Kerbin. */
export function swarm(count: number): object[] {
  return Array.from({ length: count }, (_, index) => ({
    design: { parts: [{ ref: "capsule" }] },
    orbit: {
      body: "Kerbin",
      semi_major_axis: 1.6e6 + 100 * index,
      eccentricity: (index % 31) / 100,
      inclination_deg: index % 90,
      ascending_node_deg: (37 * index) % 360,
      mean_anomaly_deg: (101 * index) % 359,
    },
  }));
}
