import { useState } from "preact/hooks";
import { resolve, typeName, type Content, type Description, type Operation } from "./description";
import { FieldRow, Fields, Prose } from "./Fields";

function Payload({ root, title, part }: { root: Description; title: string; part: Content }) {
  const { description, content = {} } = resolve(root, part);
  return (
    <section>
      <h4 class="caption">{title}</h4>
      {description && (
        <p class="muted">
          <Prose text={description} />
        </p>
      )}
      {Object.entries(content).map(([type, { schema = {}, examples = {} }]) => (
        <>
          <p>
            <code>{type}</code> <span class="type">{typeName(schema)}</span>
          </p>
          <Fields root={root} schema={schema} />
          {Object.values(examples)
            .map((each) => resolve(root, each))
            .map(({ summary, value }) => (
              <figure>
                <figcaption class="muted">
                  <Prose text={summary ?? "Example"} />
                </figcaption>
                <pre tabIndex={0}>
                  {typeof value === "string" ? value : JSON.stringify(value, null, 2)}
                </pre>
              </figure>
            ))}
        </>
      ))}
    </section>
  );
}

function Particulars({ root, operation }: { root: Description; operation: Operation }) {
  const { description, parameters = [], requestBody, responses = {} } = operation;
  const replies = Object.entries(responses);
  const isSuccess = ([code]: [string, Content]) => code.startsWith("2");
  return (
    <div class="particulars">
      {description && (
        <p>
          <Prose text={description} />
        </p>
      )}
      {parameters.length > 0 && (
        <section>
          <h4 class="caption">Parameters</h4>
          <ul class="field-rows">
            {parameters.map(({ name, in: place, description, schema }) => (
              <FieldRow
                root={root}
                name={name}
                schema={{ description, ...schema }}
                remark={`in the ${place}`}
              />
            ))}
          </ul>
        </section>
      )}
      {requestBody && <Payload root={root} title="Request" part={requestBody} />}
      {replies.filter(isSuccess).map(([code, part]) => (
        <Payload root={root} title={`Reply ${code}`} part={part} />
      ))}
      <section>
        <h4 class="caption">Other replies</h4>
        <ul class="field-rows">
          {replies
            .filter((reply) => !isSuccess(reply))
            .map(([code, part]) => (
              <li>
                <code>{code}</code>
                <p class="muted">
                  <Prose text={resolve(root, part).description} />
                </p>
              </li>
            ))}
        </ul>
      </section>
    </div>
  );
}

export function Route({ root, operation }: { root: Description; operation: Operation }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="route" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code class="method" data-method={operation.method}>
          {operation.method}
        </code>
        <code>{operation.path}</code>
        <span class="muted">
          <Prose text={operation.summary} />
        </span>
      </summary>
      {isOpen && <Particulars root={root} operation={operation} />}
    </details>
  );
}
