import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { asError } from "../api/client";

export interface Loaded<Value> {
  value?: Value;
  error?: Error;
  retry(): void;
}

/**
 * Runs `load`, and gives what came of it. New `keys` abort it and forget its value. A new
 * `refresh` runs it again once it has ended, and the old value stays meanwhile.
 */
export function useLoad<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  keys: unknown[],
  refresh?: unknown,
): Loaded<Value> {
  const task = useMemo(() => ({ stopper: new AbortController(), busy: false, due: false }), keys);
  const [result, setResult] = useState<{ of: object; value?: Value; error?: Error }>();
  const latest = useRef(load);
  latest.current = load;

  async function run() {
    const { signal } = task.stopper;
    task.due = true;
    if (task.busy) return;
    task.busy = true;
    while (task.due && !signal.aborted) {
      task.due = false;
      const outcome = await latest.current(signal).then(
        (value) => ({ value }),
        (thrown: unknown) => ({ error: asError(thrown) }),
      );
      if (!signal.aborted) setResult({ of: task, ...outcome });
    }
    task.busy = false;
  }

  useEffect(() => () => task.stopper.abort(), [task]);
  useEffect(() => void run(), [task, refresh]);

  const retry = () => {
    setResult(undefined);
    void run();
  };
  return result?.of === task ? { value: result.value, error: result.error, retry } : { retry };
}
