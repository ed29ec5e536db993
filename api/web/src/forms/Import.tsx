// Takes KSP's files: a .sfs becomes a save, and a .craft a design of the open one.
import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import { savePath, send } from "../api/client";
import { openSave } from "../state/place";
import { closeForm, form } from "../state/screen";
import { refresh, save } from "../state/world";
import { counted, sentence } from "../text/words";
import { Dialog, Field, FileField, type Answers } from "../ui/Dialog";

const LONGEST_ID = 64;

interface Imported {
  id: string;
  name?: string;
  /** Only of a save. */
  vessels?: number;
  notes?: string[];
}

const isSave = (file?: File) => /\.sfs$/i.test(file?.name ?? "");
const isCraft = (file?: File) => /\.craft$/i.test(file?.name ?? "");

function idFor(file: File): string {
  const stem = file.name.replace(/\.\w+$/, "").toLowerCase();
  return (stem.match(/[a-z0-9]+/g)?.join("-") ?? "imported").slice(0, LONGEST_ID);
}

async function upload(file: File | undefined, answers: Answers): Promise<Imported> {
  const id = answers("id") ?? "";
  const replace = answers("replace") ? true : undefined;
  if (isSave(file)) {
    const done = await send<Imported>("POST", `${savePath(id)}/import/sfs`, {
      query: { replace },
      body: file,
    });
    openSave(done.id);
    refresh();
    return done;
  }
  if (!isCraft(file)) throw new Error("choose a .sfs or a .craft file");
  const open = save.peek();
  if (!open) throw new Error("a craft goes into a save, so make or open one first");
  return send("POST", `${savePath(open.id)}/import/craft`, { query: { id, replace }, body: file });
}

function Outcome({ id, name, vessels, notes = [] }: Imported) {
  const isDesign = vessels === undefined;
  const next = () => void (form.value = isDesign ? { kind: "launch", design: id } : null);
  return (
    <Dialog
      title="Imported"
      action={isDesign ? "Launch it" : "Done"}
      onSubmit={next}
      onDismiss={closeForm}
    >
      <p>
        {isDesign
          ? `${name ?? id} is now a design of this save.`
          : `The save ${id} has ${counted(vessels, "vessel")}.`}
      </p>
      {notes.length > 0 && (
        <ul class="notes" aria-label="Notes" tabIndex={0}>
          {notes.map((note) => (
            <li>{sentence(note)}</li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}

export function Import(given: { file?: File }) {
  const [file, setFile] = useState(given.file);
  const [done, setDone] = useState<Imported>();
  useEffect(() => {
    setFile(given.file);
    setDone(undefined);
  }, [given.file]);
  if (done) return <Outcome {...done} />;

  const thing = isSave(file) ? "save" : "design";
  return (
    <Dialog
      title="Import from KSP"
      action="Import"
      file={file}
      onSubmit={(answers) => upload(file, answers).then(setDone)}
    >
      <FileField
        label="Choose or drop a .sfs or .craft"
        accept=".sfs,.craft"
        file={file}
        onChoose={setFile}
      />
      {file && (isSave(file) || isCraft(file)) ? (
        // Leave to replace one thing must not pass to the next file.
        <Fragment key={file.name}>
          <Field label={`Id of the ${thing}`}>
            <input name="id" required defaultValue={idFor(file)} autocapitalize="off" />
          </Field>
          <label class="choice">
            <input name="replace" type="checkbox" />
            Replace a {thing} that has this id
          </label>
        </Fragment>
      ) : (
        <p class="muted">A .sfs becomes a new save, and a .craft a design of the open one.</p>
      )}
    </Dialog>
  );
}
