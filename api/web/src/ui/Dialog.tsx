// A modal form, which shows its work and its failure, and keeps what was typed.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { asError } from "../api/client";
import { closeForm } from "../state/screen";
import { Icon } from "./Icon";
import { Failure } from "./Status";
import "./dialog.css";

/** Gives the trimmed text of the field with a name, or undefined if it is empty. */
export type Answers = (name: string) => string | undefined;

interface Props {
  title: string;
  action: string;
  onSubmit(answers: Answers): Promise<void> | void;
  onDismiss?(): void;
  /** The file that it is about. A failure is forgotten when there is another. */
  file?: File;
  children: ComponentChildren;
}

export function Dialog({ title, action, onSubmit, onDismiss = closeForm, file, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [work, setWork] = useState<{ isBusy?: boolean; error?: Error }>({});

  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close(); // This gives the focus back.
  }, []);

  useLayoutEffect(() => setWork(({ isBusy }) => ({ isBusy })), [file]);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (work.isBusy) return;
    const data = new FormData(event.currentTarget as HTMLFormElement);
    setWork({ isBusy: true });
    try {
      await onSubmit((name) => String(data.get(name) ?? "").trim() || undefined);
      setWork({});
    } catch (thrown) {
      setWork({ error: asError(thrown) });
    }
  }

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onCancel={onDismiss}>
      <form onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        {work.error && <Failure error={work.error} />}
        <button class="primary" aria-disabled={work.isBusy}>
          {work.isBusy ? "Working…" : action}
        </button>
        <button type="button" class="quiet dismiss" aria-label="Close" onClick={onDismiss}>
          <Icon name="close" />
        </button>
      </form>
    </dialog>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface FileProps {
  label: string;
  accept: string;
  file?: File;
  onChoose(file?: File): void;
}

/** It also shows a file that was dropped on the page. */
export function FileField({ label, accept, file, onChoose }: FileProps) {
  return (
    <label class="file-field">
      <Icon name="upload" />
      <span class="clipped">{file?.name ?? label}</span>
      <input
        type="file"
        class="unseen"
        aria-label={label}
        accept={accept}
        onChange={(event) => onChoose(event.currentTarget.files?.[0])}
      />
    </label>
  );
}
