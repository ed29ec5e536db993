// What is open on the screen and is not worth a place in the URL.
import { signal } from "@preact/signals";
import { asError } from "../api/client";
import { sentence } from "../text/words";

export type Form =
  | { kind: "new" | "token" | "help" }
  | { kind: "import"; file?: File }
  | { kind: "launch"; file?: File; design?: string };

export const form = signal<Form | null>(null);

export function closeForm(): void {
  form.value = null;
}

/** The one pane that a narrow screen shows. */
export type Pane = "map" | "vessels" | "details" | "log";
export const pane = signal<Pane>("map");

const NOTICE_MS = 5000;

export const notice = signal<{ text: string; isFailure: boolean } | null>(null);
let noticeTimer: number | undefined;

export function tell(text: string): void {
  clearTimeout(noticeTimer);
  notice.value = { text, isFailure: false };
  noticeTimer = window.setTimeout(() => (notice.value = null), NOTICE_MS);
}

/** A failure stays until it is dismissed. */
export function tellFailure(thrown: unknown): void {
  clearTimeout(noticeTimer);
  notice.value = { text: sentence(asError(thrown).message), isFailure: true };
}
