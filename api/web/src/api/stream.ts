// Server-sent events, read by fetch: EventSource cannot send a token.

export interface Message {
  id?: string;
  event?: string;
  data?: string;
}

/** The service ends lines with a bare line feed, and puts a message's data on one line. */
function parse(block: string): Message {
  const fields = block.split("\n").flatMap((line) => {
    const match = /^(id|event|data): ?(.*)$/s.exec(line);
    return match ? [[match[1], match[2]]] : [];
  });
  return Object.fromEntries(fields);
}

/** Gives together the messages that came together, so that a burst is drawn once. */
export async function* readMessages(reply: Response): AsyncGenerator<Message[]> {
  const reader = reply.body!.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop()!;
      yield blocks.map(parse);
    }
  } finally {
    // A caller that fails would keep the connection, of which a browser allows only a few.
    await reader.cancel();
  }
}
