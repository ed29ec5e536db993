import { useEffect, useState } from "preact/hooks";
import { asError, getAll, savePath, send } from "../api/client";
import type { Vessel } from "../api/records";
import { go } from "../state/place";
import { closeForm, tell } from "../state/screen";
import { refresh } from "../state/world";
import { mass } from "../text/units";
import { Dialog, Field, FileField, type Answers } from "../ui/Dialog";
import { Failure } from "../ui/Status";
import { useLoad } from "../ui/useLoad";
import { Placement, readPlacement } from "./Placement";

interface Design {
  id: string;
  name?: string;
  computed?: { mass: number };
}

/** So that a new save has something to launch. Its id is one that no stored design can have. */
const PROBE = { name: "Probe", parts: [{ mass: 100, shape: { type: "sphere", radius: 0.5 } }] };
const PROBE_CHOICE: Design = { id: "(probe)", name: "A plain probe", computed: { mass: 100 } };

/** Gives a file's text, once it is known to be one JSON value. */
async function readJson(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    JSON.parse(text);
    return text;
  } catch (thrown) {
    throw new Error(`"${file.name}" is not JSON: ${asError(thrown).message}`);
  }
}

async function launch(save: string, file: File | undefined, answers: Answers) {
  const id = answers("design");
  if (!file && !id) throw new Error("choose a design, or a design file");
  // A file goes as it was written, so that the service judges its repeated keys and long numbers.
  const design = file ? await readJson(file) : JSON.stringify(id === PROBE_CHOICE.id ? PROBE : id);
  const rest = JSON.stringify({ name: answers("name"), ...readPlacement(answers) });
  const body = new Blob([`{"design":${design},${rest.slice(1)}`], { type: "application/json" });
  const vessel = await send<Vessel>("POST", `${savePath(save)}/vessels`, { body });
  go({ vessel: vessel.id, time: null });
  refresh();
  closeForm();
  tell(`Launched ${vessel.name || vessel.id}.`);
}

export function Launch(given: { save: string; file?: File; design?: string }) {
  const [file, setFile] = useState(given.file);
  const [chosen, setChosen] = useState(given.design);
  useEffect(() => setFile(given.file), [given.file]);
  const designs = useLoad(
    (signal) => getAll<Design>(`${savePath(given.save)}/designs`, {}, signal),
    [given.save],
  );

  function choose(id: string) {
    setChosen(id);
    setFile(undefined);
  }

  const offered = designs.value ? [...designs.value, PROBE_CHOICE] : [];
  return (
    <Dialog
      title="Launch a vessel"
      action="Launch"
      file={file}
      onSubmit={(answers) => launch(given.save, file, answers)}
    >
      <Field label="Design">
        <select
          name="design"
          value={file ? "" : (chosen ?? offered[0]?.id ?? "")}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {(file || offered.length === 0) && (
            <option key="" value="">
              {file ? "From the file" : "Loading…"}
            </option>
          )}
          {offered.map(({ id, name, computed }) => (
            <option key={id} value={id}>
              {name ?? id} · {mass(computed?.mass)}
            </option>
          ))}
        </select>
      </Field>
      {designs.error && <Failure error={designs.error} retry={designs.retry} />}
      <FileField
        label="Or choose or drop a design file"
        accept=".json"
        file={file}
        onChoose={setFile}
      />
      <Field label="Name">
        <input name="name" placeholder="Optional" autocomplete="off" />
      </Field>
      <Placement />
    </Dialog>
  );
}
