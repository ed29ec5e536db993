import { request, withQuery, type Query } from "../api/client";
import { tellFailure } from "../state/screen";
import { Icon } from "./Icon";

const KEEP_MS = 60_000;

interface Props {
  path: string;
  query?: Query;
  fileName: string;
  children: string;
}

/** A plain link would send no token and would save a refusal as the file, so a click fetches. */
export function DownloadLink({ path, query, fileName, children }: Props) {
  async function download() {
    const content = await (await request("GET", path, { query })).blob();
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  }

  function click(event: MouseEvent) {
    event.preventDefault();
    download().catch(tellFailure);
  }

  return (
    <a class="button" href={withQuery(path, query)} download={fileName} onClick={click}>
      <Icon name="download" />
      {children}
    </a>
  );
}
