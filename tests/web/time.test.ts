// The time controls, and the log that follows the save.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutWebGL } from "./canvas";
import { eventually, openSite } from "./harness";
import {
  button,
  enter,
  entries,
  field,
  fragment,
  names,
  probe,
  reading,
  region,
  shows,
  timer,
} from "./page";

const site = await openSite({ flags: [] });

async function makeSave(id: string, ...launches: object[]) {
  await site.call("POST", "/v1/saves", { id });
  await site.call("POST", `/v1/saves/${id}/vessels`, launches);
  return () => site.call("GET", `/v1/saves/${id}`);
}

test("looking changes nothing, and advancing and the clock move the save", async (t) => {
  // Kerbin has a radius of 600 km and a GM of 3.5316e12 m³/s².
  const halfPeriod = Math.PI * Math.sqrt(900e3 ** 3 / 3.5316e12);
  const orbit = { body: "Kerbin", periapsis_altitude: 100e3, apoapsis_altitude: 500e3 };
  const readSave = await makeSave("times", { ...probe("oval"), orbit });
  const page = await site.visit(t, "#save=times&vessel=oval", { refusals: true });
  await eventually(() => reading(page, "Altitude"), "100 km");

  await enter(field(page, "Look at a time"), `now+${halfPeriod}s`);
  await eventually(() => reading(page, "Altitude"), "500 km");
  await shows(page, "Predicted, in 23m 47s");
  await eventually(() => fragment(page), /time=1427\.3/);
  assert.equal((await readSave()).time, 0);

  await button(page, "Advance to here").click();
  await shows(page, "Now, paused");
  await eventually(async () => (await readSave()).time, halfPeriod);
  await enter(field(page, "Advance by"), "3M");
  await shows(page.getByRole("alert"), /by/i);
  await enter(field(page, "Advance by"), "1d 6h");
  await eventually(() => timer(page), "T+1d 06:23:47");

  await entries(page).getByRole("button").click();
  await shows(page, "Past, 1d 6h ago");
  await eventually(() => reading(page, "Altitude"), "100 km");
  await page.getByRole("slider", { name: "Look at the past" }).press("Home");
  await shows(page, "Not there at this time");
  await button(page, "Now").click();

  await field(page, "Clock rate").selectOption("10000");
  await button(page, "Run the clock").click();
  await eventually(async () => (await timer(page)) !== "T+1d 06:23:47", true);
  await button(page, "Pause the clock").click();
  await shows(page, "Now, paused");
  const { clock } = await readSave();
  assert.deepEqual([clock.running, clock.rate], [false, 10_000]);

  await site.call("POST", "/v1/saves/times/advance", { to: "300d" });
  await eventually(() => timer(page), "T+300d 00:00:00");
});

test("the return to now waits for no prediction", async (t) => {
  const orbit = { body: "Kerbin", periapsis_altitude: 100e3, apoapsis_altitude: 500e3 };
  await makeSave("slow", { ...probe("oval"), orbit });
  const page = await site.visit(t, "#save=slow&vessel=oval&time=1427", { prepare: withoutWebGL });
  await eventually(() => reading(page, "Altitude"), "500 km");

  const endless = /states\?.*time=9000/;
  await page.route(endless, () => {});
  await Promise.all([page.waitForRequest(endless), enter(field(page, "Look at a time"), "9000s")]);
  await button(page, "Now").click();
  await eventually(() => reading(page, "Altitude"), "100 km");
});

test("the log is live, and misses nothing across an outage or a replaced save", async (t) => {
  const launches = Array.from({ length: 120 }, (_, i) =>
    probe(`p${i + 1}`, undefined, 1e5 + 1e3 * i),
  );
  await makeSave("logged", ...launches);
  const page = await site.visit(t, "#save=logged", { refusals: true });
  const subjects = () => entries(page).locator("bdi").allTextContents();
  const ids = launches.map(({ id }) => id).reverse();
  await eventually(subjects, ids.slice(0, 100));
  await button(page, "Show earlier events").click();
  await eventually(subjects, ids);
  await site.call("POST", "/v1/saves/logged/vessels", probe("live"));
  await eventually(subjects, ["live", ...ids]);

  await page.route("**/stream", (route) => route.abort());
  await site.stop();
  await shows(page.getByRole("alert"), "The service does not answer.");
  await shows(region(page, "Events"), "Connecting…");
  await site.start();
  await site.call("POST", "/v1/saves/logged/vessels", probe("unheard"));
  await page.unroute("**/stream");
  await eventually(subjects, ["unheard", "live", ...ids]);
  await eventually(() => page.getByRole("alert").count(), 0);

  await makeSave("other", probe("stranger"));
  const archive = await site.call("GET", "/v1/saves/other/export");
  await site.call("POST", "/v1/saves/logged/import?replace=true", archive);
  await eventually(subjects, ["stranger"]);
  await eventually(() => names(page), ["stranger"]);
});
