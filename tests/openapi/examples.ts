// Plays the story, and makes of it the examples that api/openapi/ puts in the document.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import type { Client } from "./client";
import type { Operation } from "./description";
import type { Exchange } from "./exchange";
import { STORY, type Notes } from "./story";

const MOST_LINES = 24;
const MOST_COLUMNS = 600;
const POLL_MS = 10;

export interface Scene {
  operation: Operation;
  exchange: Exchange;
  notes: Notes;
  words: string;
  /** Of its examples, in each place where they stand. */
  name: string;
  /** What was sent for each parameter, by where it goes and its name. */
  values: Record<"path" | "query" | "header", Record<string, string>>;
}

export async function play(client: Client): Promise<Scene[]> {
  const scenes: Scene[] = [];
  let job = "";
  for (const [status, request, words, notes = {}] of STORY) {
    const line = request.replace("{job}", job);
    let exchange = await client.expect(status, line, notes);
    while (notes.until && !notes.until(exchange.value)) {
      await pause(POLL_MS);
      exchange = await client.expect(status, line, notes);
    }
    const { operation, values: path } = client.description.find(exchange.method, exchange.target);
    if (operation.operationId === "advance" && status === 202) job = exchange.value.id;
    const query = Object.fromEntries(new URLSearchParams(exchange.target.split("?")[1]));
    const name = words.toLowerCase().replace(/'/g, "").replace(/\W+/g, "-");
    const values = { path, query, header: notes.sent ?? {} };
    scenes.push({ operation, exchange, notes, words, name, values });
  }
  return scenes;
}

/** JSON is given whole, but for the document, which cannot hold itself. */
function shown({ operation, exchange }: Scene): { value: unknown; description?: string } {
  const { value } = exchange;
  if (operation.operationId === "getDescription") {
    return { description: "Only its start.", value: { openapi: value.openapi } };
  }
  if (typeof value !== "string") return { value };
  const lines = value.split(/(?<=\n)/).slice(0, MOST_LINES);
  const long = lines.findIndex((line) => line.length > MOST_COLUMNS);
  const start =
    lines.slice(0, long < 0 ? undefined : long).join("") || value.slice(0, MOST_COLUMNS);
  return start === value ? { value } : { description: "Only its start.", value: start };
}

/** A parameter's text, as the value of its schema. */
function typed(text: string, type: unknown): unknown {
  if (type === "array") return text.split(",").map(Number);
  return type === "integer" || type === "number" || type === "boolean" ? JSON.parse(text) : text;
}

interface Fresh {
  /** Under which examples.json has it. */
  keys: string[];
  example: object;
  varies?: Notes["varies"];
}

export function examplesOf(scene: Scene): Fresh[] {
  const { operation, exchange, name, words: summary } = scene;
  const [id, status] = [operation.operationId, String(exchange.status)];
  const reply = { example: { summary, ...shown(scene) }, varies: scene.notes.varies };
  if (exchange.status >= 400) return [{ keys: ["problems", status, name], ...reply }];
  return [
    ...operation.parameters.flatMap((parameter) => {
      const text = scene.values[parameter.in][parameter.name];
      if (text === undefined) return [];
      const example = { value: typed(text, parameter.schema.type) };
      const varies: Notes["varies"] = parameter.name === "job" ? "all" : undefined;
      return { keys: [id, parameter.in, parameter.name, name], example, varies };
    }),
    ...(exchange.body === undefined
      ? []
      : [{ keys: [id, "body", name], example: { summary, value: exchange.body } }]),
    ...(exchange.mediaType ? [{ keys: [id, status, exchange.mediaType, name], ...reply }] : []),
  ];
}

/** Another libm rounds otherwise. An angle that should be 0 is then off by about this much. */
const TOLERANCE = 1e-5;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/gi;

function withoutNumbers(text: string): string {
  return text.replace(NUMBER, "0");
}

function isAlike(told: any, real: any, varies: string[]): boolean {
  if (typeof told !== typeof real || Array.isArray(told) !== Array.isArray(real)) return false;
  if (typeof told === "number") {
    return Math.abs(told - real) <= TOLERANCE * Math.max(1, Math.abs(real));
  }
  if (typeof told === "string") {
    const numbers = (text: string) => text.match(NUMBER)?.map(Number);
    const sameWords = withoutNumbers(told) === withoutNumbers(real);
    return sameWords && isAlike(numbers(told), numbers(real), []);
  }
  if (typeof told !== "object" || !told || !real) return told === real;
  return Object.keys({ ...told, ...real }).every(
    (key) => varies.includes(key) || isAlike(told[key], real[key], varies),
  );
}

export function isStillTrue(told: unknown, { example, varies }: Fresh): boolean {
  if (varies === "numbers") {
    return withoutNumbers(JSON.stringify(told ?? null)) === withoutNumbers(JSON.stringify(example));
  }
  return isAlike(told, example, varies === "all" ? ["value"] : (varies ?? []));
}

/** Gives the text of examples.json, with a line for each example. An `old` one that is true stays. */
export function examplesText(scenes: Scene[], old: object): string {
  type Tree = Map<string, Tree | string>;
  const root: Tree = new Map();
  for (const fresh of scenes.filter((scene) => scene.words).flatMap(examplesOf)) {
    const { keys } = fresh;
    const told = keys.reduce((holder: any, key) => holder?.[key], old);
    let tree = root;
    for (const key of keys.slice(0, -1)) {
      if (!tree.has(key)) tree.set(key, new Map());
      tree = tree.get(key) as Tree;
    }
    assert.ok(!tree.has(keys.at(-1)!), `two steps of the story are ${keys.join(" ")}`);
    tree.set(keys.at(-1)!, JSON.stringify(isStillTrue(told, fresh) ? told : fresh.example));
  }
  const print = (tree: Tree | string, indent: string): string => {
    if (typeof tree === "string") return tree;
    const inner = `${indent} `;
    const members = [...tree].map(([key, each]) => `${inner}"${key}": ${print(each, inner)}`);
    return `{\n${members.join(",\n")}\n${indent}}`;
  };
  return `${print(root, "")}\n`;
}
