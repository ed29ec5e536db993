// Writes api/openapi/examples.json afresh. The CMake target `examples` runs it.
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { Client, sourcePath, sourceText } from "./client";
import { examplesText, play } from "./examples";

const FILE = "api/openapi/examples.json";

test("the story is recorded", async (t) => {
  const scenes = await play(await Client.open(t));
  writeFileSync(sourcePath(FILE), examplesText(scenes, JSON.parse(sourceText(FILE))));
});
