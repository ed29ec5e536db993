// The bearer token. It is kept for the life of the tab, and never goes in a URL.
import { signal } from "@preact/signals";

const KEY = "vesseld.token";

/** A browser that blocks storage throws at the mere mention of it. */
function storage(): Storage | null {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

export const token = signal(storage()?.getItem(KEY) ?? "");

/** Whether the service has answered 401 since the token was last set. */
export const tokenRefused = signal(false);

export function setToken(text: string): void {
  storage()?.setItem(KEY, text);
  tokenRefused.value = false;
  token.value = text;
}
