// Requests to the service. Paths are relative, so the page also works under a proxy's prefix.
import type { Page, Problem } from "./records";
import { token, tokenRefused } from "./token";

export type Query = Record<string, string | number | boolean | undefined>;

export interface Call {
  query?: Query;
  /** A Blob goes as it is, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

const LARGEST_PAGE = 10_000;
const UNAUTHORIZED = 401;

/** A refusal by the service, or, with status 0, no answer at all. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function savePath(save: string): string {
  return `v1/saves/${encodeURIComponent(save)}`;
}

export function vesselPath(save: string, vessel: string): string {
  return `${savePath(save)}/vessels/${encodeURIComponent(vessel)}`;
}

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
  );
  return pairs.length > 0 ? `${path}?${pairs.join("&")}` : path;
}

/** A proxy in the way may answer with something other than a problem. */
async function refusal(reply: Response): Promise<ApiError> {
  const problem: Partial<Problem> | null = await reply.json().catch(() => null);
  const detail = problem?.detail ?? `the service answered ${reply.status} ${reply.statusText}`;
  return new ApiError(reply.status, problem?.code ?? "unknown", detail);
}

/** Gives a successful reply with its body unread, or throws. */
export async function request(method: string, path: string, call: Call = {}): Promise<Response> {
  const sent = token.peek();
  const headers = new Headers(call.headers);
  if (sent) headers.set("Authorization", `Bearer ${sent}`);
  const isRaw = call.body === undefined || call.body instanceof Blob;
  if (!isRaw) headers.set("Content-Type", "application/json");
  const body = isRaw ? (call.body as Blob | undefined) : JSON.stringify(call.body);

  let reply: Response;
  try {
    reply = await fetch(withQuery(path, call.query), {
      method,
      headers,
      body,
      signal: call.signal,
    });
  } catch (error) {
    if (call.signal?.aborted) throw error;
    throw new ApiError(0, "unreachable", "the service does not answer");
  }
  if (reply.status === UNAUTHORIZED && sent === token.peek()) tokenRefused.value = true;
  if (!reply.ok) throw await refusal(reply);
  return reply;
}

export async function send<Reply>(method: string, path: string, call?: Call): Promise<Reply> {
  return (await request(method, path, call)).json() as Promise<Reply>;
}

export function get<Reply>(path: string, query?: Query, signal?: AbortSignal): Promise<Reply> {
  return send("GET", path, { query, signal });
}

/** Gives every item of a list, however many pages it takes. */
export async function getAll<Item>(
  path: string,
  query?: Query,
  signal?: AbortSignal,
): Promise<Item[]> {
  let items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await get<Page<Item>>(path, { limit: LARGEST_PAGE, ...query, cursor }, signal);
    items = items.concat(page.items);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
  return items;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
