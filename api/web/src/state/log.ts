// The end of the open save's log, kept current by its stream.
import { batch, signal } from "@preact/signals";
import { ApiError, get, request, savePath } from "../api/client";
import type { LogEvent, Page } from "../api/records";
import { readMessages, type Message } from "../api/stream";
import { pause } from "./pause";
import { noteChange } from "./world";

const PAGE_SIZE = 100;
const RETRY_MS = 1000;
const CONFLICT = 409;

/** Oldest first. Null until the stream has said where the log ends. */
export const events = signal<LogEvent[] | null>(null);
export const isLive = signal(false);

/** How many are kept. It grows as earlier ones are asked for. */
let room = PAGE_SIZE;

export function forgetLog(): void {
  room = PAGE_SIZE;
  batch(() => {
    events.value = null;
    isLive.value = false;
  });
}

async function readUpTo(save: string, last: number, stop?: AbortSignal): Promise<LogEvent[]> {
  const query = { after: Math.max(0, last - PAGE_SIZE), limit: PAGE_SIZE };
  const page = await get<Page<LogEvent>>(`${savePath(save)}/events`, query, stop);
  return page.items.filter((event) => event.seq <= last);
}

export async function readEarlier(save: string): Promise<void> {
  const first = events.peek()?.[0];
  if (!first) return;
  room += PAGE_SIZE;
  const earlier = await readUpTo(save, first.seq - 1);
  const kept = events.peek();
  if (kept?.[0] === first) events.value = [...earlier, ...kept];
}

function take(messages: Message[]): void {
  const logged = messages.flatMap(({ id, data }): LogEvent[] =>
    id && data ? [JSON.parse(data)] : [],
  );
  if (logged.length > 0) {
    events.value = [...(events.peek() ?? []), ...logged].slice(-room);
    noteChange();
  }
}

/** Whether the stream ends because its ids have lost their meaning. */
function voidsIds({ event, data }: Message): boolean {
  return event === "end" && ["deleted", "replaced"].includes(JSON.parse(data ?? "{}").reason);
}

/** Reads one connection, from the last event that is kept, or else from the present. */
async function listen(save: string, stop: AbortSignal): Promise<void> {
  const kept = events.peek();
  const headers = kept ? { "Last-Event-ID": String(kept.at(-1)?.seq ?? 0) } : undefined;
  const reply = await request("GET", `${savePath(save)}/stream`, { headers, signal: stop });
  isLive.value = true;
  for await (const messages of readMessages(reply)) {
    const opening = events.peek() ? undefined : messages.find(({ id }) => id !== undefined);
    const backlog = opening && (await readUpTo(save, Number(opening.id), stop));
    stop.throwIfAborted();
    if (backlog) events.value = backlog;
    take(messages);
    if (messages.some(voidsIds)) forgetLog();
  }
}

export async function followLog(save: string, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    // The world is polled too, and tells of any failure.
    const failure = await listen(save, stop).catch((thrown: unknown) => thrown);
    if (stop.aborted) return;
    if (failure instanceof ApiError && failure.status === CONFLICT) forgetLog();
    isLive.value = false;
    await pause(RETRY_MS, stop);
    noteChange();
  }
}
