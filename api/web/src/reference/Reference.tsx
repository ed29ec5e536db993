// The API's reference, made from the service's own description of itself.
import { useState } from "preact/hooks";
import { get } from "../api/client";
import { token } from "../api/token";
import { counted, label } from "../text/words";
import { DownloadLink } from "../ui/DownloadLink";
import { Empty, Failure, Loading } from "../ui/Status";
import { useLoad } from "../ui/useLoad";
import { operationsOf, type Description, type Operation } from "./description";
import { Prose } from "./Fields";
import { Route } from "./Route";
import "./reference.css";

const PATH = "v1/openapi.json";

const topicOf = (operation: Operation) => operation.tags?.[0] ?? "routes";

function Routes({ root }: { root: Description }) {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const found = operationsOf(root).filter(({ method, path, summary }) =>
    words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
  );
  const order = (root.tags ?? []).map(({ name }) => name);
  const topics = [...new Set(found.map(topicOf))].sort(
    (a, b) => order.indexOf(a) - order.indexOf(b),
  );
  return (
    <article>
      <h2>API reference</h2>
      <p class="muted">
        <Prose text={root.info.description} />
      </p>
      <div class="reference-tools">
        <input
          type="search"
          aria-label="Search routes"
          placeholder="Search routes"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <span class="muted">
          {counted(found.length, "route")}, version {root.info.version}
        </span>
        <DownloadLink path={PATH} fileName="openapi.json">
          OpenAPI
        </DownloadLink>
      </div>
      {found.length === 0 && <Empty title="No route matches" />}
      {topics.map((topic) => (
        <section key={topic} class="topic">
          <h3>{label(topic)}</h3>
          <p class="muted">
            <Prose text={root.tags?.find(({ name }) => name === topic)?.description} />
          </p>
          {found
            .filter((operation) => topicOf(operation) === topic)
            .map((operation) => (
              <Route key={operation.method + operation.path} root={root} operation={operation} />
            ))}
        </section>
      ))}
    </article>
  );
}

export function Reference() {
  const { value, error, retry } = useLoad(
    (signal) => get<Description>(PATH, {}, signal),
    [token.value],
  );
  if (error)
    return (
      <Empty title="The reference cannot be shown">
        <Failure error={error} retry={retry} />
      </Empty>
    );
  return value ? (
    <div class="reference">
      <Routes root={value} />
    </div>
  ) : (
    <Loading label="Loading the reference…" />
  );
}
