// A benchmark: the processor time that the map's script takes for a frame, as it turns.
// usage: (cd build/web && tests/web/run.sh tests/web/frames.ts)
import { test } from "node:test";
import type { Page } from "playwright-core";
import { swarm, tallyOf, withoutMotion } from "./canvas";
import { openSite } from "./harness";

const CANVAS = ".map canvas";
const FRAMES = 40;

const site = await openSite({ flags: [] });

function turn(page: Page): Promise<void> {
  return page.locator(CANVAS).evaluate(async (canvas, frames) => {
    for (let i = 0; i < frames; i++) {
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
      await new Promise(requestAnimationFrame);
    }
  }, FRAMES);
}

for (const count of [100, 10_000]) {
  test(`${count} vessels`, async (t) => {
    await site.call("POST", "/v1/saves", { id: `s${count}` });
    await site.call("POST", `/v1/saves/s${count}/vessels`, swarm(count));
    const page = await site.visit(t, `#save=s${count}`, { prepare: withoutMotion });
    await page.getByLabel("Body in view").waitFor();
    await turn(page);

    const tools = await page.context().newCDPSession(page);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    const scriptSeconds = async () => {
      const { metrics } = await tools.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "ScriptDuration")!.value;
    };
    const before = await scriptSeconds();
    await turn(page);
    const each = (1000 * ((await scriptSeconds()) - before)) / FRAMES;
    const { drawCalls } = await tallyOf(page, CANVAS);
    t.diagnostic(`${each.toFixed(2)} ms of script a frame, and ${drawCalls} draw calls`);
  });
}
