// What stands in a panel's place while it is loading, has nothing to show, or has failed.
import type { ComponentChildren } from "preact";
import { sentence } from "../text/words";
import "./status.css";

export function Loading({ label }: { label: string }) {
  return (
    <div class="status" role="status">
      <span class="spinner" />
      <p>{label}</p>
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="status">
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

/** Sets apart a command that a message advises. Other backquotes may be part of a name. */
function withCommands(text: string) {
  return text
    .split(/`(vesseld [^`]*)`/)
    .map((piece, index) => (index % 2 ? <code>{piece}</code> : piece));
}

export function Failure({ error, retry }: { error: Error; retry?: () => void }) {
  return (
    <div class="failure" role="alert">
      <p>{withCommands(sentence(error.message))}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}
