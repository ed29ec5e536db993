import { useState } from "preact/hooks";
import { typeName, within, type Description, type Schema } from "./description";

/** Shows `code` in backquotes, which is all the Markdown that the description uses. */
export function Prose({ text = "" }: { text?: string }) {
  return <>{text.split("`").map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

interface Props {
  root: Description;
  name: string;
  schema: Schema;
  remark?: string;
}

/** A record's own fields are drawn only on demand, since records may contain themselves. */
export function FieldRow({ root, name, schema, remark }: Props) {
  const [isOpen, setOpen] = useState(false);
  const hasFields = within(root, schema, "properties") !== undefined;
  const values = within(root, schema, "enum")?.enum;
  return (
    <li>
      <code>{name}</code>
      <div>
        {hasFields ? (
          <button class="type" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {typeName(schema)}
          </button>
        ) : (
          <span class="type">{typeName(schema)}</span>
        )}
        {remark && <span class="remark">{remark}</span>}
        {schema.default !== undefined && (
          <span class="remark">default {JSON.stringify(schema.default)}</span>
        )}
        <p class="muted">
          <Prose text={schema.description} />
        </p>
        {values && (
          <p class="muted">
            One of <code>{values.join(", ")}</code>
          </p>
        )}
      </div>
      {isOpen && <Fields root={root} schema={schema} />}
    </li>
  );
}

export function Fields({ root, schema }: Pick<Props, "root" | "schema">) {
  const record = within(root, schema, "properties");
  return !record ? null : (
    <ul class="field-rows">
      {Object.entries(record.properties!).map(([name, each]) => (
        <FieldRow
          root={root}
          name={name}
          schema={each}
          remark={record.required?.includes(name) ? "required" : undefined}
        />
      ))}
    </ul>
  );
}
