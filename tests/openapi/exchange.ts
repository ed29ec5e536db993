// One request and its reply.
import { once } from "node:events";
import { request, type IncomingHttpHeaders, type IncomingMessage } from "node:http";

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

/** Is given all of a reply that has come so far, each time that there is more. */
export type Watcher = (text: string) => Promise<void>;

/** `line` is such as "GET /healthz". Unlike `fetch`, this sends any header just as it is given. */
export async function exchange(
  url: string,
  line: string,
  { body, sent }: Extras = {},
  watch?: Watcher,
): Promise<Exchange> {
  const [method, target] = line.split(" ") as [string, string];
  const asking = request(url + target, { method, headers: sent, agent: false });
  asking.end(typeof body === "string" ? body : JSON.stringify(body));
  const [reply] = (await once(asking, "response")) as [IncomingMessage];
  let text = "";
  for await (const chunk of reply.setEncoding("utf8")) {
    text += chunk;
    await watch?.(text);
  }
  const { headers, statusCode: status = 0 } = reply;
  const mediaType = headers["content-type"]?.split(";")[0] ?? "";
  const value = mediaType.endsWith("json") ? JSON.parse(text) : text;
  return { method, target, body, sent, status, headers, mediaType, text, value };
}
