// One request and its reply.
import { once } from "node:events";
import { request, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { text as readText } from "node:stream/consumers";

export interface Extras {
  /** Text goes as it is, and anything else as JSON. */
  body?: unknown;
  sent?: Record<string, string>;
}

export interface Exchange extends Extras {
  method: string;
  target: string;
  status: number;
  headers: IncomingHttpHeaders;
  /** Without its parameters; empty if there is no body. */
  mediaType: string;
  text: string;
  /** The tree of a JSON reply, or else its text. */
  value: any;
}

/**
 * `line` is such as "GET /healthz". Unlike `fetch`, this sends any header just as it is given.
 * `meanwhile` runs once the reply has begun.
 */
export async function exchange(
  url: string,
  line: string,
  { body, sent }: Extras = {},
  meanwhile?: () => Promise<unknown>,
): Promise<Exchange> {
  const [method, target] = line.split(" ") as [string, string];
  const asking = request(url + target, { method, headers: sent, agent: false });
  asking.end(typeof body === "string" ? body : JSON.stringify(body));
  const [reply] = (await once(asking, "response")) as [IncomingMessage];
  const [text] = await Promise.all([readText(reply), meanwhile?.()]);
  const { headers, statusCode: status = 0 } = reply;
  const mediaType = headers["content-type"]?.split(";")[0] ?? "";
  const value = mediaType.endsWith("json") ? JSON.parse(text) : text;
  return { method, target, body, sent, status, headers, mediaType, text, value };
}
