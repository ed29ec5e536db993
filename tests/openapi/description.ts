// The served OpenAPI document, as a judge of requests and replies.
import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Exchange } from "./exchange";

type Content = Record<string, { schema: Schema; examples?: Record<string, unknown> }>;
type Schema = Record<string, any>;

interface Response {
  $ref?: string;
  headers?: Record<string, unknown>;
  content?: Content;
}

interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  schema: Schema;
  examples?: Record<string, unknown>;
}

export interface Operation {
  method: string;
  path: string;
  operationId: string;
  tags: string[];
  security: Record<string, string[]>[];
  parameters: Parameter[];
  requestBody?: { content: Content };
  responses: Record<string, Response>;
}

/** Those that any reply may have, and that say nothing about one operation. */
const COMMON_HEADERS = new Set([
  "cache-control",
  "connection",
  "content-length",
  "content-security-policy",
  "content-type",
  "x-accel-buffering",
  "x-content-type-options",
]);

/** The document lets later releases add fields. This release must have told of all that it sends. */
function closed(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === "$ref") return value.replace("#/components/schemas/", "records#/$defs/");
    return value?.type === "object" && value.properties
      ? { ...value, additionalProperties: false }
      : value;
  });
}

/** The data of each of a stream's messages. */
export function messagesOf(stream: string): any[] {
  return [...stream.matchAll(/^data: (.*)$/gm)].map((found) => JSON.parse(found[1]!));
}

export class Description {
  readonly operations: Operation[];
  private readonly ajv = new Ajv2020({ strict: true, allowUnionTypes: true, inlineRefs: false });
  private readonly schemas = new Map<Schema, Schema>();

  constructor(readonly document: any) {
    this.ajv.addSchema({ $id: "records", $defs: closed(document.components.schemas) });
    this.operations = Object.entries<object>(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([name, rest]) => ({
        ...rest,
        path,
        method: name.toUpperCase(),
      })),
    );
  }

  /** Gives a request's operation, and what stands for each parameter of its path. */
  find(method: string, target: string): { operation: Operation; values: Record<string, string> } {
    for (const operation of this.operations.filter((each) => each.method === method)) {
      const pattern = new RegExp(`^${operation.path.replace(/{(\w+)}/g, "(?<$1>[^/?]+)")}($|\\?)`);
      const found = pattern.exec(target);
      if (found) return { operation, values: { ...found.groups } };
    }
    assert.fail(`${method} ${target} is not described`);
  }

  /** Fails unless the reply is as described, and the request too if it was taken. */
  judge(exchange: Exchange): void {
    const { operation } = this.find(exchange.method, exchange.target);
    const place = `${exchange.method} ${exchange.target} gave ${exchange.status}`;
    this.judgeReply(operation, exchange, place);
    if (exchange.status >= 400) return;
    for (const name of new URLSearchParams(exchange.target.split("?")[1]).keys()) {
      assert.ok(
        operation.parameters.some((each) => each.in === "query" && each.name === name),
        `${place}, but ${name} is not described`,
      );
    }
    if (exchange.body !== undefined) {
      const [content] = Object.values(operation.requestBody?.content ?? {});
      assert.ok(content, `${place}, but no body is described`);
      this.validate(content.schema, exchange.body, `${place}, but its request`);
    }
  }

  private judgeReply(operation: Operation, reply: Exchange, place: string): void {
    const listed = operation.responses[reply.status];
    assert.ok(listed, `${place}, which is not described: ${reply.text}`);
    const response: Response = listed.$ref
      ? this.document.components.responses[listed.$ref.split("/").at(-1)!]
      : listed;
    const headers = Object.keys(response.headers ?? {}).map((name) => name.toLowerCase());
    for (const name of Object.keys(reply.headers)) {
      assert.ok(COMMON_HEADERS.has(name) || headers.includes(name), `${place} with ${name}`);
    }
    if (!response.content) return assert.equal(reply.text, "", `${place} with a body`);
    const schema = response.content[reply.mediaType]?.schema;
    assert.ok(schema, `${place} as "${reply.mediaType}", which is not described`);
    this.validate(schema, reply.value, `${place}, and its reply`);
    if (schema.contentSchema) {
      this.validate(schema.contentSchema, messagesOf(reply.text), `${place}, and a message`);
    }
  }

  private validate(schema: Schema, value: unknown, place: string): void {
    if (!this.schemas.has(schema)) this.schemas.set(schema, closed(schema));
    if (!this.ajv.validate(this.schemas.get(schema)!, value)) {
      const faults = this.ajv.errors!.map(
        (fault) => `${fault.instancePath} ${fault.message} ${JSON.stringify(fault.params)}`,
      );
      assert.fail(`${place} is not as described:\n${[...new Set(faults)].join("\n")}`);
    }
  }
}
