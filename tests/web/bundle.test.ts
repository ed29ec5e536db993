// What the build makes where it cannot have the map.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { SOURCE_DIR } from "./service";

const CASES = [
  { absence: "npm was not found", reason: "npm was not found" },
  { absence: "", reason: "npm ci failed (7)" },
];

for (const { absence, reason } of CASES) {
  test(`the build goes on, and the page says why: ${reason}`, (t) => {
    const folder = mkdtempSync(join(tmpdir(), "vesseld-bundle-"));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "npm"), "#!/bin/sh\nexit 7\n", { mode: 0o755 });
    const script = join(SOURCE_DIR, "api/web/bundle.cmake");
    const { status, stderr } = spawnSync(
      "cmake",
      [`-Dfolder=${folder}`, `-Dabsence=${absence}`, "-P", script],
      { env: { PATH: folder + delimiter + process.env.PATH }, encoding: "utf8" },
    );
    assert.deepEqual([status, stderr], [0, `Building without the web map: ${reason}\n`]);
    assert.deepEqual(readdirSync(join(folder, "site")), ["icon.svg", "index.html"]);
    assert.ok(
      readFileSync(join(folder, "site/index.html"), "utf8").includes(`no web map: ${reason}.`),
    );
  });
}
