// The parts of an OpenAPI document that the reference shows.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  default?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Media {
  schema?: Schema;
  examples?: Record<string, { summary?: string; value?: unknown }>;
}

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema?: Schema;
}

export interface Content {
  description?: string;
  content?: Record<string, Media>;
}

export interface Operation {
  method: string;
  path: string;
  summary?: string;
  description?: string;
  tags?: string[];
  parameters?: Parameter[];
  requestBody?: Content;
  responses?: Record<string, Content>;
}

export interface Description {
  info: { version: string; description?: string };
  tags?: { name: string; description?: string }[];
  paths: Record<string, Record<string, unknown>>;
}

const METHODS = ["get", "post", "put", "patch", "delete"];

/** Follows a `$ref`, if there is one. */
export function resolve<Part extends object>(root: Description, part: Part): Part {
  const { $ref, ...own } = part as Schema;
  if (!$ref) return part;
  const steps = $ref.split("/").slice(1);
  const target = steps.reduce<unknown>((at, step) => (at as Record<string, unknown>)?.[step], root);
  return { ...(target as Part), ...own };
}

export function operationsOf(root: Description): Operation[] {
  return Object.entries(root.paths).flatMap(([path, item]) =>
    METHODS.filter((method) => method in item).map((method) => {
      const operation = item[method] as Operation;
      const all = [...((item.parameters as Parameter[]) ?? []), ...(operation.parameters ?? [])];
      const parameters = all.map((each) => resolve(root, each));
      return { ...operation, method: method.toUpperCase(), path, parameters };
    }),
  );
}

const choicesOf = (schema: Schema) => schema.anyOf ?? schema.oneOf;

export function typeName(schema: Schema = {}): string {
  const choices = choicesOf(schema);
  if (schema.$ref) return schema.$ref.split("/").at(-1)!;
  if (choices) return [...new Set(choices.map((each) => typeName(each)))].join(" or ");
  if (schema.items) return `list of ${typeName(schema.items)}`;
  return [schema.type ?? "any"].flat().join(" or ");
}

/** Gives the first schema in `schema`, through lists and choices, that has `key`. */
export function within(root: Description, schema: Schema, key: keyof Schema): Schema | undefined {
  const found = resolve(root, schema);
  if (found[key]) return found;
  const inner = found.items ? [found.items] : (choicesOf(found) ?? []);
  return inner.map((each) => within(root, each, key)).find(Boolean);
}
