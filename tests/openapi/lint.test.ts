// Redocly's recommended rules, with no exceptions, and warnings as errors.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { sourcePath } from "./client";

const skip = parseInt(process.versions.node) < 20 && "Redocly needs Node 20";

// The suite api.schemas holds this file to what is served.
test("redocly lint finds nothing", { skip }, () => {
  const flags = ["--extends", "recommended", "--format", "json"];
  const { stdout, stderr, status } = spawnSync(
    "node_modules/.bin/redocly",
    ["lint", sourcePath("schema/openapi.json"), ...flags],
    {
      encoding: "utf8",
      env: { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" },
    },
  );
  assert.ok(stdout, stderr);
  assert.deepEqual(JSON.parse(stdout).problems, []);
  assert.equal(status, 0, stderr);
});
