import type { ComponentChildren } from "preact";

export function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="group">
      <h3 class="caption">{title}</h3>
      {children}
    </section>
  );
}

interface Props {
  /** One that is undefined is left out. */
  rows: Record<string, string | undefined>;
  form?: "large" | "listed";
}

export function Readings({ rows, form }: Props) {
  return (
    <dl class={`readings ${form ?? ""}`}>
      {Object.entries(rows).map(
        ([name, value]) =>
          value !== undefined && (
            <div>
              <dt>{name}</dt>
              <dd class="figure">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
