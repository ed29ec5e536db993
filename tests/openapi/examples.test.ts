// The story covers the document, and the document's examples are what the service says today.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "./client";
import type { Description } from "./description";
import { examplesOf, isStillTrue, play, type Scene } from "./examples";

const ADVICE = "cmake --build build --target examples";

/** Every example in the document, by the keys that examples.json has it under. */
function served({ document, operations }: Description): Map<string, unknown> {
  const all = new Map<string, unknown>();
  const add = (keys: string[], holder?: { examples?: object }) =>
    Object.entries(holder?.examples ?? {}).forEach(([name, example]) =>
      all.set([...keys, name].join(" "), example),
    );
  for (const { operationId: id, parameters, requestBody, responses } of operations) {
    parameters.forEach((each) => add([id, each.in, each.name], each));
    add([id, "body"], Object.values(requestBody?.content ?? {})[0]);
    for (const [status, { $ref, content }] of Object.entries(responses)) {
      Object.entries(content ?? {}).forEach(([type, each]) => add([id, status, type], each));
      const problem = $ref && document.components.responses[$ref.split("/").at(-1)!];
      add(["problems", status], problem?.content["application/problem+json"]);
    }
  }
  return all;
}

function successesOf({ operations }: Description): string[] {
  return operations.flatMap(({ operationId, responses }) =>
    Object.entries(responses)
      .filter(([status]) => Number(status) < 400)
      .flatMap(([status, { content }]) =>
        Object.keys(content ?? { "": null }).map((type) => `${operationId} ${status} ${type}`),
      ),
  );
}

test("the story", async (t) => {
  const client = await Client.open(t);
  const { description } = client;
  const scenes = await play(client);
  const told = scenes.filter((scene) => scene.words);

  await t.test("meets every success of every operation, in each media type", () => {
    const met = scenes.map(
      ({ operation, exchange }) =>
        `${operation.operationId} ${exchange.status} ${exchange.mediaType}`,
    );
    const unmet = successesOf(description).filter((each) => !met.includes(each));
    assert.deepEqual(unmet, [], "these need a step in tests/openapi/story.ts");
  });

  await t.test("gives each operation an example, with a body if it takes one", () => {
    for (const operation of description.operations) {
      const fits = ({ operation: played, exchange }: Scene) =>
        played === operation &&
        exchange.status < 300 &&
        (exchange.body !== undefined || !operation.requestBody);
      assert.ok(told.some(fits), `${operation.operationId} needs words in tests/openapi/story.ts`);
      assert.equal(operation.tags.length, 1, `${operation.operationId} needs a row in TAGS`);
    }
  });

  await t.test("is what the document tells, and all that it tells", () => {
    const examples = served(description);
    for (const scene of told) {
      for (const fresh of examplesOf(scene)) {
        const place = fresh.keys.join(" ");
        if (!isStillTrue(examples.get(place), fresh)) {
          assert.deepEqual(examples.get(place), fresh.example, `${place} is stale: ${ADVICE}`);
        }
        examples.delete(place);
      }
    }
    assert.deepEqual([...examples.keys()], [], `these are no longer in the story: ${ADVICE}`);
  });
});
