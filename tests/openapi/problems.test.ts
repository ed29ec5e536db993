// Each operation's refusals are among those that it lists, and are as described.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bearer, Client, TOKENS } from "./client";
import type { Operation } from "./description";

function lineOf({ method, path }: Operation, save: string, query = ""): string {
  return `${method} ${path.replace("{save}", save).replace(/{\w+}/g, "absent")}${query}`;
}

test("every operation", async (t) => {
  const client = await Client.open(t);
  const { operations } = client.description;
  await client.call("POST /v1/saves", { id: "empty" });
  client.plant("damaged", Buffer.alloc(4096, "not a database"));
  client.plant("lacks-kernel");

  await t.test("asks for the role that it names", async () => {
    for (const operation of operations) {
      const role = operation.security[1]?.token?.[0];
      const line = lineOf(operation, "absent");
      const stranger = await client.send(line, { sent: bearer("unknown") });
      const reader = await client.send(line, { sent: bearer(TOKENS.read) });
      assert.equal(stranger.status === 401, role !== undefined, line);
      assert.equal(reader.status === 403, role === "write" || role === "admin", line);
    }
  });

  await t.test("refuses a foreign page, a bad URL and an unknown parameter", async () => {
    for (const operation of operations) {
      const sent = { Origin: "https://elsewhere.example" };
      await client.expect(403, lineOf(operation, "empty"), { sent });
      const { value } = await client.expect(422, lineOf(operation, "empty", "?unknown=1"));
      assert.equal(value.pointer, "/unknown");
      await client.expect(400, lineOf(operation, "empty", "?%ff=1"));
    }
  });

  await t.test("with a body refuses one that is unreadable or too large", async () => {
    for (const operation of operations.filter((each) => each.requestBody)) {
      const line = lineOf(operation, "empty");
      assert.equal((await client.expect(400, line, { body: "\n}" })).value.line, 2);
      await client.expect(413, line, { sent: { "Content-Length": String(2 ** 29) } });
    }
  });

  // Which status is right is for other suites. The client fails on one that is not listed.
  await t.test("lists what it says of a save that is absent, unusable or empty", async () => {
    const met = new Set<number>();
    const safe = operations.filter((each) => each.operationId !== "deleteSave");
    for (const operation of safe) {
      const body = operation.requestBody && {};
      const query = operation.operationId === "streamEvents" ? "?follow=false" : "";
      for (const save of ["absent", "damaged", "lacks-kernel", "empty"]) {
        const line = lineOf(operation, save, query);
        met.add((await client.send(line, { body })).status);
        met.add((await client.send(line, { body, sent: { "If-Match": '"stale"' } })).status);
      }
    }
    assert.deepEqual(
      [404, 409, 412, 500].filter((status) => !met.has(status)),
      [],
    );
  });
});

test("a body that stalls", async (t) => {
  const client = await Client.open(t, ["--client-timeout", "2"]);
  await client.expect(408, "POST /v1/saves", { sent: { "Content-Length": "10" } });
});

test("the judge fails what is not described", async (t) => {
  const client = await Client.open(t);
  const real = await client.expect(201, "POST /v1/saves", { body: { id: "one" } });
  const { value, headers } = real;
  const forgeries = [
    { value: { ...value, extra: 1 } },
    { value: { ...value, settings: { ...value.settings, extra: 1 } } },
    { value: { ...value, name: null } },
    { body: { extra: 1 } },
    { target: "/v1/saves?extra=1" },
    { headers: { ...headers, extra: "1" } },
    { mediaType: "text/plain" },
    { status: 200 },
  ];
  for (const change of forgeries) {
    assert.throws(() => client.description.judge({ ...real, ...change }), assert.AssertionError);
  }
});
