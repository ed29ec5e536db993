// A service that needs tokens, and the reference to its API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openSite } from "./harness";
import { button, download, entries, enter, field, names, probe, shows } from "./page";

const site = await openSite({ flags: [], tokens: ["k-admin admin", "k-read read open"] });
await site.call("POST", "/v1/saves", { id: "closed" });
await site.call("POST", "/v1/saves", { id: "open" });
await site.call("POST", "/v1/saves/open/vessels", probe("one"));

test("a token is asked for, and one that may only read changes nothing", async (t) => {
  const urls: string[] = [];
  const page = await site.visit(t, "", {
    refusals: true,
    prepare: async (page) => page.on("request", (request) => urls.push(request.url())),
  });
  const token = field(page, "Token");
  await token.press("Escape");
  await button(page, "Enter a token").click();
  await enter(token, "clé");
  await shows(page.getByRole("alert"), "only visible ASCII");
  await enter(token, "k-wrong");
  await shows(page.getByRole("alert"), "does not know that token");
  await enter(token, " k-read ");
  await eventually(() => names(page), ["one"]);
  assert.deepEqual(await field(page, "Save").locator("option").allTextContents(), ["open"]);

  await site.call("POST", "/v1/saves/open/vessels", probe("two"));
  await eventually(() => entries(page).count(), 2);
  assert.match((await download(page, "Archive")).text, /"two"/);

  await button(page, "Advance").click();
  await shows(page.getByRole("alert"), "This needs the role write, and the token has read.");
  await field(page, "Clock rate").selectOption("100");
  await eventually(() => field(page, "Clock rate").inputValue(), "1");
  assert.equal((await site.call("GET", "/v1/saves/open")).time, 0);

  await page.reload();
  await eventually(() => names(page), ["one", "two"]);
  assert.deepEqual(
    [page.url(), ...urls].filter((url) => url.includes("k-read")),
    [],
  );
  await button(page, "Access token").click();
  await enter(token, "");
  await shows(page, "This service needs a token");
});

test("the reference has every route, with its fields", async (t) => {
  const page = await site.visit(t, "#save=open&page=api", { refusals: true });
  await enter(field(page, "Token"), "k-admin");
  const { paths } = await site.call<{ paths: Record<string, object> }>("GET", "/v1/openapi.json");
  const count = Object.values(paths)
    .flatMap(Object.keys)
    .filter((key) => key !== "parameters").length;
  await eventually(() => page.locator("details").count(), count);

  await page
    .locator("details")
    .evaluateAll((all) => all.forEach((each) => each.setAttribute("open", "")));
  await eventually(() => page.getByText("Other replies").count(), count);
  await field(page, "Search routes").fill("no such route");
  await shows(page, "No route matches");
  await field(page, "Search routes").fill("post /vessels launch");
  await page.locator("summary").first().press("Enter");
  await button(page, "orbit_placement").click();
  await shows(page, "periapsis_altitude");
});
