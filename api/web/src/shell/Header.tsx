import { linkTo, openSave, pageName, saveId } from "../state/place";
import { saves } from "../state/saves";
import { form } from "../state/screen";
import { hasWorld } from "../state/world";
import { Icon } from "../ui/Icon";

function SaveChooser() {
  const open = saveId.value;
  const listed = saves.value ?? [];
  return (
    <select
      aria-label="Save"
      value={open ?? ""}
      onChange={(event) => openSave(event.currentTarget.value || null)}
    >
      {!listed.some(({ id }) => id === open) && (
        <option key="" value={open ?? ""}>
          {open ?? "No save"}
        </option>
      )}
      {listed.map(({ id, name }) => (
        <option key={id} value={id}>
          {name && name.toLowerCase() !== id ? `${name} (${id})` : (name ?? id)}
        </option>
      ))}
    </select>
  );
}

export function Header() {
  const showsApi = pageName.value === "api";
  return (
    <header class="header">
      <h1>
        <img src="assets/icon.svg" alt="" width={24} height={24} />
        <span class="wide">vesseld</span>
      </h1>
      <SaveChooser />
      <button class="quiet" onClick={() => (form.value = { kind: "new" })}>
        <Icon name="plus" />
        <span class="wide">New save</span>
      </button>
      <button class="quiet" onClick={() => (form.value = { kind: "import" })}>
        <Icon name="upload" />
        <span class="wide">Import</span>
      </button>
      <button
        class="quiet"
        disabled={!hasWorld.value}
        onClick={() => (form.value = { kind: "launch" })}
      >
        <Icon name="launch" />
        <span class="wide">Launch</span>
      </button>
      <a class="button quiet" href={linkTo({ page: showsApi ? null : "api" })}>
        {showsApi ? "Map" : "API"}
      </a>
      <button
        class="quiet"
        aria-label="Access token"
        title="Access token"
        onClick={() => (form.value = { kind: "token" })}
      >
        <Icon name="key" />
      </button>
      <button
        class="quiet keys-button"
        aria-label="Keys"
        title="Keys"
        onClick={() => (form.value = { kind: "help" })}
      >
        <Icon name="help" />
      </button>
    </header>
  );
}
