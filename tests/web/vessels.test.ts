// The list and a vessel's facts: at scale, with awkward names, by keyboard and on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { withoutWebGL } from "./canvas";
import { eventually, openSite } from "./harness";
import {
  button,
  download,
  drop,
  field,
  fragment,
  names,
  probe,
  reading,
  region,
  rows,
  shows,
  timer,
} from "./page";

const MARKUP = `<img src=x onerror="document.title='run'"><b>&amp;</b>`;
const UNBROKEN = "W".repeat(200);

const site = await openSite({ flags: [] });
await site.call("POST", "/v1/saves", { id: "few", name: MARKUP });
await site.call("POST", "/v1/saves/few/vessels", [
  probe("ten", "Relay 10"),
  probe("two", "Relay 2", 2e6),
  probe("marked", MARKUP, 3e5),
  probe("wide", UNBROKEN, 4e5),
]);

const focused = (page: Page) =>
  page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);

/** Gives the text of whatever is shown and reaches past the screen's sides. */
function overflowing(page: Page): Promise<(string | null)[]> {
  return page
    .locator(":is(button, a, input, select, h2, dd, dialog, summary):visible")
    .evaluateAll((all) =>
      all
        .filter((each) => !each.closest(".pane-map") && each.getBoundingClientRect().right > 390)
        .map((each) => each.outerHTML),
    );
}

test("a vessel shows its facts and exports, and names stay text", async (t) => {
  const page = await site.visit(t, "#save=few&vessel=ten");
  // The speed and period of a circle of 700 km about a GM of 3.5316e12 m³/s².
  const facts = ["Altitude", "Speed", "Mass", "Period"].map((name) => reading(page, name));
  assert.deepEqual(await Promise.all(facts), ["100 km", "2,246 m/s", "1,200 kg", "32m 38s"]);
  const starts = { CSV: /^time,body,x/, OEM: /^CCSDS_OEM_VERS/, CZML: /"document"/, SVG: /<svg/ };
  for (const [format, start] of Object.entries(starts)) {
    const file = await download(page, format);
    assert.equal(file.name, `ten.${format.toLowerCase()}`);
    assert.match(file.text, start);
  }

  assert.deepEqual(await names(page), [MARKUP, "Relay 2", "Relay 10", UNBROKEN]);
  await rows(page).first().click();
  await eventually(() => page.title(), `${MARKUP} · ${MARKUP} · vesseld`);
  await shows(region(page, "Details"), MARKUP);
  await shows(region(page, "Events"), MARKUP);
  assert.equal(await page.locator("main img, main b, select b").count(), 0);
});

test("a craft is refused without GameData, and the next file starts afresh", async (t) => {
  const page = await site.visit(t, "#save=few", { prepare: withoutWebGL, refusals: true });
  const dialog = page.getByRole("dialog");
  await rows(page).first().waitFor();
  await drop(
    page,
    "Pod.craft",
    "ship = Pod\nPART\n{\npart = core_1\npos = 0,1,0\nrot = 0,0,0,1\n}",
  );
  await dialog.getByRole("checkbox").check();
  await button(dialog, "Import").click();
  await shows(dialog.getByRole("alert").locator("code"), "vesseld serve --gamedata DIR");

  await drop(page, "few.sfs", "");
  await shows(dialog, "Replace a save");
  await eventually(() => dialog.getByRole("alert").count(), 0);
  assert.equal(await dialog.getByRole("checkbox").isChecked(), false);
});

test("the keyboard reaches everything, and every control has a name", async (t) => {
  const page = await site.visit(t, "#save=few");
  await rows(page).first().waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("relay orbiting");
  await eventually(() => names(page), ["Relay 2", "Relay 10"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await eventually(() => fragment(page), "#save=few&vessel=ten");

  await page.keyboard.press(".");
  await shows(page, "Predicted, in");
  await page.keyboard.press("n");
  await eventually(() => timer(page), "T+00:00:00");
  for (const [key, title] of [
    ["l", "Launch a vessel"],
    ["?", "Keys"],
  ] as const) {
    await page.keyboard.press(key);
    await page.getByRole("dialog", { name: title }).waitFor();
    await page.keyboard.press("Escape");
    await eventually(() => focused(page), "Vessels");
  }

  const stops = new Set<unknown>();
  for (let presses = 0; presses < 60 && !stops.has("SVG"); presses++) {
    await page.keyboard.press("Tab");
    stops.add(await focused(page));
    const outline = await page.evaluate(
      () => getComputedStyle(document.activeElement!).outlineStyle,
    );
    assert.notEqual(outline, "none", `no focus ring on ${[...stops].at(-1)}`);
  }
  const wanted = ["Run the clock", "Clock rate", "Advance by", "Look at a time", "Facts", "SVG"];
  assert.deepEqual(
    wanted.filter((name) => !stops.has(name)),
    [],
  );
  assert.doesNotMatch(
    await page.locator("body").ariaSnapshot(),
    /- (button|textbox|searchbox|combobox|slider|link)(:|$)/m,
  );

  await page.getByRole("tab", { name: "Facts" }).press("ArrowRight");
  await eventually(() => fragment(page), "#save=few&vessel=ten&tab=parts");
  await page.keyboard.press("Escape");
  await shows(page, "Choose a vessel");
});

test("a phone shows one pane at a time, and nothing is too wide", async (t) => {
  const page = await site.visit(t, "#save=few", { phone: true });
  const tab = (name: string) => page.getByRole("tab", { name });
  await region(page, "Map").waitFor();
  assert.equal(await rows(page).count(), 0);
  const steps = [
    { tapped: tab("Vessels"), shown: rows(page).last() },
    { tapped: rows(page).last(), shown: page.getByRole("heading", { name: UNBROKEN }) },
    { tapped: tab("Events"), shown: region(page, "Events") },
    { tapped: page.getByRole("link", { name: "API" }), shown: field(page, "Search routes") },
    { tapped: button(page, "Launch"), shown: page.getByRole("dialog") },
  ];
  for (const { tapped, shown } of steps) {
    await tapped.tap();
    await shown.waitFor();
    assert.deepEqual(await overflowing(page), []);
  }
});

test("of 10,001 vessels, only those in view are drawn", async (t) => {
  await site.call("POST", "/v1/saves", { id: "many" });
  await site.call(
    "POST",
    "/v1/saves/many/vessels",
    Array.from({ length: 10_001 }, (_, i) => probe(`v${i}`, `Probe ${i}`, 1e5 + 100 * i)),
  );
  // The map lies under the list on a phone, and so is small: it has a suite of its own.
  const page = await site.visit(t, "#save=many", { phone: true });
  await page.getByRole("tab", { name: "Vessels" }).tap();
  await shows(page, "10,001 vessels");
  await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await eventually(async () => (await names(page)).at(-1), "Probe 10000");
  assert.ok((await rows(page).count()) < 40);

  await field(page, "Search vessels").fill("PROBE 999");
  await shows(page, "19 of 10,001 vessels");
  assert.equal((await names(page))[0], "Probe 999");
  await field(page, "Search vessels").fill("probe mun");
  await shows(page, "No vessel matches");
});
