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
  if (!file && !answers("design")) throw new Error("choose a design, or a design file");
  // A file goes as it was written, so that the service judges its repeated keys and long numbers.
  const design = file ? await readJson(file) : JSON.stringify(answers("design"));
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

  const stored = designs.value ?? [];
  const blank = file ? "From the file" : designs.value ? "The save has none" : "Loading…";
  return (
    <Dialog
      title="Launch a vessel"
      action="Launch"
      onSubmit={(answers) => launch(given.save, file, answers)}
    >
      <Field label="Design">
        <select
          name="design"
          value={file ? "" : (chosen ?? stored[0]?.id ?? "")}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {(file || stored.length === 0) && (
            <option key="" value="">
              {blank}
            </option>
          )}
          {stored.map(({ id, name, computed }) => (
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
