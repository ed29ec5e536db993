// From an empty service to a save with vessels: creating, launching and importing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, openSite, SOURCE_DIR } from "./harness";
import { button, drop, enter, field, fragment, names, reading, shows } from "./page";

const GAME = join(SOURCE_DIR, "tests/data/ksp/game");
const site = await openSite({ flags: ["--gamedata", join(GAME, "GameData")] });

test("an empty service leads to a first save and a first vessel", async (t) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const page = await site.visit(t, "", {
    refusals: true,
    prepare: (page) => page.route("**/v1/saves?*", (route) => held.then(() => route.continue())),
  });
  await shows(page.getByRole("status"), "Loading…");
  release();
  await shows(page, "No saves yet");

  const dialog = page.getByRole("dialog");
  await button(page, "Create a save").click();
  await field(dialog, "Name").fill("First steps");
  await enter(field(dialog, "Id"), "not an id");
  await shows(dialog.getByRole("alert"), /id/);
  await enter(field(dialog, "Id"), "first");
  await shows(page, "No vessels yet");
  await shows(page, "Nothing has happened yet");
  assert.equal((await site.call("GET", "/v1/saves/first")).name, "First steps");
  await eventually(() => fragment(page), "#save=first");

  await button(page, "Launch the first").click();
  await dialog.getByRole("option", { name: "A plain probe" }).waitFor({ state: "attached" });
  await enter(field(dialog, "Name"), "Ball");
  await eventually(() => reading(page, "Mass"), "100 kg");

  await drop(page, "broken.json", '{"parts": [');
  await shows(dialog, "broken.json");
  await button(dialog, "Launch").click();
  await shows(dialog.getByRole("alert"), '"broken.json" is not JSON');

  const design = readFileSync(join(SOURCE_DIR, "examples/orbiter.json"), "utf8");
  await drop(page, "orbiter.json", Buffer.from(`\ufeff${design}`, "utf16le"));
  await shows(dialog, "orbiter.json");
  assert.equal(await field(dialog, "Periapsis, km").inputValue(), "100");
  await field(dialog, "Apoapsis, km").fill("250");
  await field(dialog, "Inclination, °").fill("30");
  await enter(field(dialog, "Name"), "Pathfinder");
  await eventually(() => names(page), ["Ball", "Pathfinder"]);
  await page.getByRole("heading", { name: "Pathfinder" }).waitFor();
  const orbit = ["Periapsis", "Apoapsis", "Inclination"].map((name) => reading(page, name));
  assert.deepEqual(await Promise.all(orbit), ["100 km", "250 km", "30.00°"]);
});

test("KSP's files are imported, and a stored design is launched", async (t) => {
  await site.call("POST", "/v1/saves", { id: "hangar" });
  const page = await site.visit(t, "#save=hangar", { refusals: true });
  const dialog = page.getByRole("dialog");
  await shows(page, "No vessels yet");
  await drop(page, "notes.txt", "");
  await shows(page.getByRole("alert"), '"notes.txt" is not a .sfs');
  await button(page, "Dismiss").click();

  await button(page, "Import").click();
  await dialog.locator("[type=file]").setInputFiles(join(GAME, "Ships/VAB/Kite.craft"));
  await button(dialog, "Import").click();
  await button(dialog, "Launch it").click();
  await shows(dialog, "Launch a vessel");
  await eventually(() => dialog.getByRole("combobox", { name: "Design" }).inputValue(), "kite");
  await dialog.getByRole("combobox", { name: "Body" }).selectOption("Mun");
  await dialog.getByRole("combobox", { name: "Placement" }).selectOption("surface");
  await enter(field(dialog, "Latitude, °"), "-12.5");
  await shows(page, "Landed on Mun");
  assert.deepEqual(
    [await reading(page, "Design"), await reading(page, "Latitude")],
    ["kite", "−12.50°"],
  );

  await drop(page, "cut.sfs", "GAME\n{\n\tFLIGHTSTATE\n\t{\n");
  await button(dialog, "Import").click();
  await shows(dialog.getByRole("alert"), /line \d/i);
  await drop(page, "Hangar.sfs", readFileSync(join(GAME, "saves/career/persistent.sfs")));
  await shows(dialog, "Hangar.sfs");
  await button(dialog, "Import").click();
  await shows(dialog.getByRole("alert"), "already");
  await enter(field(dialog, "Id of the save"), "career");
  await shows(dialog, /The save career has \d vessels/);
  await button(dialog, "Done").click();
  await eventually(async () => (await names(page)).includes("Heron"), true);

  await page.goBack();
  await shows(page, "Landed on Mun");
  await field(page, "Save").selectOption("career");
  await eventually(async () => (await names(page)).includes("Heron"), true);
});

test("a save that is not there says so, until it is, and again once it is deleted", async (t) => {
  const page = await site.visit(t, "#save=later&vessel=nobody&time=soon", { refusals: true });
  await shows(page, "The save cannot be shown");
  await site.call("POST", "/v1/saves", {
    id: "later",
    system: "sol",
    time: "2030-01-31T12:00:00Z",
  });
  await shows(page, 'The save has no vessel "nobody"');
  await shows(page.getByRole("timer"), "2030-01-31 12:00:00 UTC");
  await site.call("DELETE", "/v1/saves/later");
  await shows(page, "The save cannot be shown");
});
