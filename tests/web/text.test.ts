// Quantities, dates and messages as the page words them. No browser is needed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { readMessages } from "../../api/web/src/api/stream";
import { elapsed, moment } from "../../api/web/src/text/dates";
import { deed } from "../../api/web/src/text/events";
import { angle, distance, duration, mass, speed, unitOf } from "../../api/web/src/text/units";
import { sentence } from "../../api/web/src/text/words";

test("a quantity takes a unit that suits it", () => {
  assert.deepEqual([0, -1e-9, -12.345678, 9999, 120e3, 11.4e6, 1.496e11, null, NaN].map(distance), [
    "0 m",
    "0 m",
    "−12.35 m",
    "9,999 m",
    "120 km",
    "11.4 Mm",
    "149.6 Gm",
    "—",
    "—",
  ]);
  assert.deepEqual(
    [speed(2246.1), speed(29_780), mass(18_500)],
    ["2,246 m/s", "29.78 km/s", "18.5 t"],
  );
  assert.deepEqual(
    ["charge", "fuel", "coolant"].map((name) => unitOf(name)(36e6)),
    ["36 MJ", "36,000 t", "36,000,000"],
  );
  assert.deepEqual([-0.001, -73.519].map(angle), ["0.00°", "−73.52°"]);
});

test("a duration has its two largest units", () => {
  assert.deepEqual([0, 0.25, 59.6, 3600, 5400, 108_000, -90, 400 * 86_400].map(duration), [
    "0s",
    "0.25s",
    "1m",
    "1h",
    "1h 30m",
    "1d 6h",
    "−1m 30s",
    "1y 35d",
  ]);
});

test("a time is a date where the save has one", () => {
  const save = { id: "cruise", time: 1000, utc: "2030-01-31T23:59:30.25Z" };
  assert.equal(moment(1045, save), "2030-02-01 00:00:15 UTC");
  assert.equal(moment(1e13, save), elapsed(1e13));
  assert.deepEqual(
    [3661.9, -5, 366 * 86_400].map((time) => moment(time, null)),
    ["T+01:01:01", "T−00:00:05", "T+1y 1d 00:00:00"],
  );
});

test("a message becomes a sentence, and a name in it is left alone", () => {
  assert.equal(sentence("there is no save"), "There is no save.");
  assert.equal(sentence("orbit.body: is unknown"), "orbit.body: is unknown.");
});

test("a stream is read the same wherever it is cut", async () => {
  const bytes = Buffer.from(
    'id: 3\n\n: keep-alive\n\nid: 4\nevent: alarm\ndata: "é: 🚀\u2028"\n\nid: 5',
  );
  const body = new ReadableStream({
    start(queue) {
      bytes.forEach((byte) => queue.enqueue(Uint8Array.of(byte)));
      queue.close();
    },
  });
  const messages = [];
  for await (const some of readMessages(new Response(body))) messages.push(...some);
  assert.deepEqual(messages, [{ id: "3" }, {}, { id: "4", event: "alarm", data: '"é: 🚀\u2028"' }]);
});

test("a stream that is left is closed", async (t) => {
  const cancel = t.mock.fn();
  const body = new ReadableStream({ start: (queue) => queue.enqueue(Buffer.from("\n\n")), cancel });
  for await (const _ of readMessages(new Response(body))) break;
  await setImmediate();
  assert.equal(cancel.mock.callCount(), 1);
});

test("a change of simulation is told in words, and any other event as it was logged", () => {
  const event = { seq: 1, time: 0, type: "simulation_change", message: "as logged" };
  assert.deepEqual(
    [
      { from: "on_rails", to: "physical" },
      { from: "physical", to: "on_rails" },
      { from: "background", to: "on_rails" },
      { from: "physical", to: "background" },
      { type: "soi_change", from: "Kerbin", to: "physical" },
    ].map((change) => deed({ ...event, ...change })),
    [
      "entered physics",
      "went back on rails",
      "came near an observer",
      "went into the background",
      "as logged",
    ],
  );
});
