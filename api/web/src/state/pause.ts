/** Waits for some milliseconds, or until any of the signals is aborted. */
export function pause(milliseconds: number, ...signals: AbortSignal[]): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signals.forEach((signal) => signal.removeEventListener("abort", end));
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signals.forEach((signal) => signal.addEventListener("abort", end));
    if (signals.some((signal) => signal.aborted)) end();
  });
}
