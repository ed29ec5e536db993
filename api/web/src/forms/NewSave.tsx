import { send } from "../api/client";
import type { Save } from "../api/records";
import { openSave } from "../state/place";
import { closeForm } from "../state/screen";
import { Dialog, Field, type Answers } from "../ui/Dialog";

async function create(answers: Answers) {
  const body = { id: answers("id"), name: answers("name"), system: answers("system") };
  openSave((await send<Save>("POST", "v1/saves", { body })).id);
  closeForm();
}

export function NewSave() {
  return (
    <Dialog title="New save" action="Create" onSubmit={create}>
      <div class="fields">
        <Field label="Name">
          <input name="name" placeholder="Optional" autocomplete="off" />
        </Field>
        <Field label="Id">
          <input name="id" placeholder="Made if left out" autocomplete="off" autocapitalize="off" />
        </Field>
      </div>
      <Field label="System">
        <select name="system">
          <option value="kerbol">Kerbol: the stock system of KSP</option>
          <option value="sol">Sol: the Sun, the planets and the Moon</option>
          <option value="void">Void: empty space</option>
        </select>
      </Field>
    </Dialog>
  );
}
